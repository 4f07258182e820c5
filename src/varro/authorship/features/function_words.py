"""The words that carry grammar rather than subject, by language."""

from varro.authorship.features.skeleton import skeletons
from varro.readers import normalise

_LATIN = """
a ab abs ad aduersus aduersum ante apud circa circum citra clam contra coram cum de e erga ex extra
in infra inter intra iuxta ob penes per post prae praeter pro prope propter secundum sine sub subter
super supra tenus trans ultra ac an anne antequam ast at atque atqui aut autem ceu cur donec dum
dummodo enim enimuero equidem ergo et etenim etiam etiamsi etsi haud idcirco ideo igitur immo itaque
licet modo nam namque ne nec necdum necne nedum nempe neque neu neue ni nimirum nisi non nondum
nonne num numquid o heu en ecce posteaquam postquam priusquam proinde quam quamdiu quamquam quamuis
quando quandoquidem quapropter quare quasi quatenus quemadmodum quia quidem quidni quin quippe quoad
quocirca quodsi quominus quomodo quoniam quoque quotiens sane scilicet sed seu si sic sicut sicuti
simul sin siquidem siue tamen tametsi tamquam ubi uel uelut ueluti uero uerum uidelicet unde ut uti
utinam utique utpote utrum adeo adhuc admodum alias alibi aliquando aliter alioqui alioquin certe
ceterum circiter confestim continuo dehinc dein deinde deinceps demum denique diu dudum eodem
extemplo fere ferme forsan forsitan fortasse forte frustra hactenus hinc huc iam ibi illic illinc
illuc inde insuper interdum interea interim inuicem ita item iterum longe magis maxime minime minus
mox multo nequiquam nimis nimium nuper numquam nunc nusquam olim omnino paene pariter parum passim
paulatim paulo paulum plane plerumque plus porro postea postremo potius praecipue praesertim
praeterea pridem prius procul profecto prorsus protinus quondam repente rursum rursus saepe saltem
sat satis secus semel semper statim subinde subito tam tandem tantum tum tunc ualde ultro umquam
undique usquam usque ubique uix ego me mei mihi mi mecum tu te tui tibi tecum nos nobis uos uobis se
sese sibi sui secum meus mea meum meo meam meae meis meos meas tuus tua tuum tuo tuam tuae tuis tuos
tuas suus sua suum suo suam suae suis suos suas suorum suarum noster nostra nostrum nostro nostri
nostram nostrae nostris nostros nostras uester uestra uestrum uestri hic haec hoc hunc hanc huius
huic hac hi hae hos has horum harum his ille illa illud illum illam illius illi illo illae illos
illas illorum illarum illis iste ista istud istum istam istius isti isto istos istas istis is ea id
eum eam eius ei eo ii eae eos eas eorum earum eis iis idem eadem eundem eandem eiusdem eidem eosdem
easdem isdem eisdem ipse ipsa ipsum ipsam ipsius ipsi ipso ipsae ipsos ipsas ipsorum ipsis qui quae
quod quem cuius cui quo qua quos quas quorum quarum quibus quis quid quisque quaeque quodque quemque
cuique cuiusque quisquam quidquam quemquam cuiquam quisquis quidquid quicumque quaecumque quodcumque
quocumque quacumque quidam quaedam quoddam quiddam quendam quandam quodam quadam quibusdam quosdam
cuiusdam aliquis aliquid aliqua aliquod aliquem aliquam aliquo aliquot alius alia aliud alium aliam
alii alio alios aliis aliorum alter altera alterum altero alterius uterque utraque utrumque utroque
utriusque nemo nihil nil nullus nulla nullum nullam nulli nullo ullus ulla ullum ullam ulli ullo
omnis omne omnem omni omnia omnium omnibus cuncta cunctis cuncti totus tota totum totam toto tot
totidem quot talis tale talem tali talia talibus qualis quale qualem tantus tanta tanto tantam tanti
quantus quanta quantum quanto multi multa multum multis multos unus una unum uno unam solus sola
solum ceteri cetera ceteris ceteros plures plura plerique sum es est sumus estis sunt eram erat
erant ero eris erit erunt fui fuit fuere fuerunt fuerat fuerant fuerit sim sis sit sint essem esset
essent foret forent fuisset esse fuisse fore potest possunt possit possint posset possent posse
poterat potuit possum inquit ait
"""

_GREEK = """
ὁ ἡ τό οἱ αἱ τά τοῦ τῆς τῶν τῷ τῇ τοῖς ταῖς τόν τήν τούς τάς τοῖο τοῖσι τῇσι ὅς ὅ οὗ ἧς ὧν ᾧ οἷς αἷς
ὅν ἥν οὕς ἅς ἅ ὅστις ἥτις ὅτι ὅττι ὅτου ὅτῳ ὅσπερ ὅπερ ἅπερ καί τε τ’ θ’ δέ δ’ μέν γάρ ἀλλά ἀλλ’ οὖν
δή γε γ’ ἄν κε κεν κ’ ἄρα ἄρ ἄρ’ ῥα ῥ’ αὖ αὖτε αὖτ’ αὖθις αὐτάρ ἀτάρ ἠδέ ἠδ’ ἰδέ ἠέ ἤτοι τοι τοίνυν
τοιγάρ μέντοι καίτοι καίπερ μήν περ πω πώποτε που πως ποτε ποτ’ ποθ’ νυ νῦν γοῦν δῆτα δῆτ’ δήπου
οὐκοῦν ἤ ὦ οὐ οὐκ οὐχ οὐχί οὐδέ οὐδ’ οὔτε οὔτ’ οὔθ’ μή μηδέ μηδ’ μήτε μήτ’ οὐκέτι οὔποτε οὔπω εἰ ἐάν
ἤν εἴτε εἴτ’ εἴπερ κἄν ὡς ὥστε ὥστ’ ὥσπερ καθάπερ ὅπως ἵνα ἵν’ ὄφρα ὄφρ’ τόφρα ἕως πρίν ἐπεί ἐπειδή
ἐπειδάν ὅτε ὅτ’ ὅταν ὁπότε ὁππότε εὖτε ἠύτε ἡνίκα διότι διό οὕνεκα ὅθεν ὅπου ὅθι ἐν ἐνί εἰς ἐς ἐκ ἐξ
ἀπό ἀπ’ ἀφ’ ἐπί ἐπ’ ἐφ’ πρός ποτί προτί πρό παρά παρ’ περί κατά κατ’ καθ’ μετά μετ’ μεθ’ διά δι’ ὑπό
ὑπ’ ὑφ’ ὑπέρ ἀνά ἀμφί ἀμφ’ ἀντί σύν ξύν ἄνευ ἕνεκα μέχρι πλήν χωρίς ἅμα ἅμ’ ἐγώ ἐγών ἔγωγε με μ’ μου
μοι ἐμέ ἐμοῦ ἐμοί ἡμεῖς ἡμῶν ἡμῖν ἡμᾶς σύ σε σ’ σου σοι ὑμεῖς ὑμῶν ὑμῖν ὑμᾶς μιν νιν ἑ σφι σφε σφεῖς
σφῶν σφίσι σφᾶς ἑαυτοῦ ἑαυτόν ἑαυτῷ ἑαυτῶν αὑτοῦ αὑτόν αὑτῷ αὑτῶν ἀλλήλων ἐμός ἐμόν ἐμήν ἐμῆς ἐμῶν
ἐμῷ σός σόν σήν σῆς αὐτός αὐτή αὐτό αὐτόν αὐτήν αὐτοῦ αὐτῆς αὐτῷ αὐτοί αὐτά αὐτούς αὐτάς αὐτῶν
αὐτοῖς οὗτος αὕτη τοῦτο τοῦτ’ τοῦτον ταύτην τούτου ταύτης τούτῳ ταύτῃ οὗτοι ταῦτα ταῦτ’ ταῦθ’
τούτους τούτων τούτοις ὅδε ὅδ’ ἥδε τόδε τόδ’ τάδε τάδ’ τόνδε τόνδ’ τήνδε τήνδ’ τοῦδε τοῦδ’ τῆσδε
τῆσδ’ τῷδε τῷδ’ τῶνδε τῶνδ’ ἐκεῖνος ἐκεῖνο ἐκεῖνον ἐκείνου ἐκείνῳ ἐκείνων ἐκείνοις ἐκείνους κεῖνος
κεῖνον τις τι τινός τινί τινά τινές τινῶν τινάς οὐδείς οὐδέν οὐδενός οὐδένα μηδείς μηδέν ἄλλος ἄλλο
ἄλλον ἄλλην ἄλλοι ἄλλων ἄλλοις ἄλλους ἕκαστος ἕκαστον ἕτερον πᾶς πᾶν πᾶσα πᾶσαν πάντα πάντ’ πάντες
πάντας πάντων πᾶσι ἅπαντα ἁπάντων πολύ πολλά πολλοί πολλῶν πολλούς τοιοῦτος τοιοῦτον τοιαῦτα
τοιούτων τοσοῦτον τοῖος οἷος οἷον οἷα ὅσος ὅσον ὅσα ὅσοι ὅσσα τόσον οὕτω οὕτως ὧδε ὧδ’ ἔτι ἔτ’ ἤδη
ἀεί αἰεί τότε τότ’ εἶτα ἔπειτα ἔπειτ’ πάλιν ἔνθα ἔνθ’ ἐνθάδε ἐνταῦθα ἐκεῖ αὐτίκα αὐτίκ’ εὐθύς τάχα
ἴσως ὅμως ὁμοῦ ὁμοίως μάλα μάλ’ μᾶλλον μάλιστα πάνυ σφόδρα σχεδόν μόνον εὖ πολλάκις πρῶτον πρότερον
ὕστερον εἰμί ἐστί ἐστίν ἐστ’ ἔσθ’ εἰσί ἦσαν ἔσται εἴη εἶναι ὤν ὄν ὄντα ὄντος ὄντων ὄντες δεῖ χρή ἔφη
"""


def _by_skeleton(words: list[str]) -> dict[str, str]:
    return dict(zip(skeletons(map(normalise, reversed(words))), reversed(words), strict=True))


FUNCTION_WORDS = {"latin": _by_skeleton(_LATIN.split()), "greek": _by_skeleton(_GREEK.split())}
