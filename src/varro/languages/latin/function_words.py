"""The Latin words that carry grammar rather than subject."""

FUNCTION_WORDS = """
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
