"""The word lists of Chaudhuri, Dasgupta, Dexter and Iyer (2019), gaps included."""


def with_que(words: str) -> list[str]:
    return [word + enclitic for word in words.split() for enclitic in ("", "que")]


PRONOUNS = {
    "personal_pronouns": with_que(
        """ego mei mihi mi me tu tui tibi te nos nostri nostrum nobis vos vestri vestrum vostri
        vostrum vobis uos uestri uestrum uostri uostrum uobis"""
    ),
    "demonstrative_pronouns": with_que(
        """hic hunc huius huic hoc haec hanc hac hi hos horum his hae has harum ho ha
        ille illum illius illi illo illa illam illud illos illorum illis illas illarum illae
        illic illaec illuc illoc illunc illanc illac
        is eum eius ei eo ea eam id ii eos eorum eis iis eae eas earum"""
    ),
    "quidam": with_que(
        """quidam quendam cuiusdam cuidam quodam quaedam quandam quoddam quosdam quorundam
        quibusdam quasdam quarundam quiddam quadam"""
    ),
    "reflexive_pronouns": with_que("se sibi sese sui"),
    "iste": with_que(
        "iste istum istius isti isto ista istam istud istos istorum istis istas istarum"
    ),
    "alius": with_que(
        "alius alium alii alio alia aliam aliud alios aliorum aliis aliae alias aliarum"
    ),
    "ipse": with_que("ipse ipsum ipsius ipsi ipso ipsa ipsam ipsos ipsorum ipsas ipsarum"),
    "idem": [
        *with_que(
            """idem eundem eiusdem eidem eodem eadem eandem iidem eosdem eorundem eisdem iisdem
            eaedem easdem isdem"""
        ),
        *("eedem", "earumdem", "earundemque"),
    ],
}
# Each is written as one word or as two.
COMPOUNDS = {
    "priusquam": ("prius", "quam"),
    "antequam": ("ante", "quam"),
    "quominus": ("quo", "minus"),
}
PARTICLES = {
    "dum": with_que("dum"),
    "quin": ["quin"],
    "ut": ["ut", "utei", "utque"],
    "conditionals": ["si", "nisi", "quodsi", "sin", "dummodo"],
    "prepositions": [
        *with_que("ab abs e ex apud de cis erga inter ob penes per praeter propter trans pro"),
        *with_que("tenus sub"),
        "aque",
    ],
}

_RELATIVES = "qui cuius cui quem quo quae quam qua quod quorum quibus quos quarum quas"
_CONJUNCTIONS = """et atque ac aut vel uel at autem sed set ast postquam donec dum dummodo enim
etenim etiam etiamtum etiamtunc veruntamen ueruntamen verumtamen uerumtamen utrumnam quocirca quia
quamquam quanquam nam nempe"""
RELATIVES = _RELATIVES.split()
CONJUNCTIONS = frozenset(_CONJUNCTIONS.split())
GERUND_ENDINGS = with_que("ndum ndus ndorum ndarum")
ABLATIVE_ENDINGS = ("a", "e", "i", "o", "u", "is", "ibus", "ebus", "obus", "ubus")
VOCATIVE_ENDINGS = ("e", "i", "a", "u", "es", "um", "us")

_ABBREVIATIONS = """Aed Aem Agr Aim An Ann Ant Ap Apr Aug Aur Caes Cens Cir Cn Coll Cos Coss Dec Eq
eq Ex Fab Feb Febr Fin Germ Gn Ian Id Imp In Iul Iun Kal Kl Leg Lib Mai Mam Mart Max Med Men Min Non
Nov Oct Op Opet Pl Plur Pom Pont Pr Prid Pro Pup Quinct Quint Quir Rom Sal Scrib Sec Sept Seq Ser
Sert Serv Sex Sext Sp St Ter Ti Tib Tr Ver Vol Vop"""
ABBREVIATIONS = frozenset(_ABBREVIATIONS.split())
