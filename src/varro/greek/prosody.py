"""The facts of Greek prosody that are rules. The doubtful vowels are learned, not listed here."""

VOWELS = "αεηιουω"
LONG_VOWELS = "ηω"
SHORT_VOWELS = "εο"
DIPHTHONGS = ("αι", "ει", "οι", "υι", "αυ", "ευ", "ου", "ηυ", "ωυ", "ηι", "ωι")
MUTES = "βγδθκπτφχ"
LIQUIDS = "λμνρ"
# A mute and a liquid that make position even in Attic
HEAVY_PAIRS = ("βλ", "βν", "γλ", "γμ", "γν", "δμ", "δν")
DOUBLE_CONSONANTS = "ζξψ"
PROLONGED = "δλμνρσ"  # at the start of a word, these may lengthen the vowel before them
