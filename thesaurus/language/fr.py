"""French."""

from thesaurus.language.profile import Change, Endings, Gender, Profile, first_rewrite

_BEFORE_A_VOWEL = {"beau": "bel", "nouveau": "nouvel", "vieux": "vieil", "fou": "fol"}
_IRREGULAR_FEMININE = {
    "blanc": "blanche", "franc": "franche", "sec": "sèche", "frais": "fraîche", "grec": "grecque",
    "long": "longue", "doux": "douce", "faux": "fausse", "roux": "rousse", "vieux": "vieille",
    "fou": "folle", "mou": "molle", "bas": "basse", "gras": "grasse", "gros": "grosse",
    "épais": "épaisse", "gentil": "gentille", "nul": "nulle", "favori": "favorite",
    "malin": "maligne", "bref": "brève", "tiers": "tierce", "aigu": "aiguë", "ambigu": "ambiguë",
    "standard": "standard", "super": "super", "marron": "marron", "chic": "chic",
}  # fmt: skip
_FEMININE = (
    ("e", "e"),  # rapide
    ("eau", "elle"),  # nouveau
    ("(el|eil)", r"\1le"),  # réel
    ("(en|on)", r"\1ne"),  # ancien
    ("(pl|cr|qui)et", r"\1ète"),  # complet
    ("et", "ette"),  # net
    ("er", "ère"),  # premier
    ("(éri|maj|min|meill)eur", r"\1eure"),  # supérieur
    ("(a|c|o|u|i)teur", r"\1trice"),  # directeur
    ("eu[rx]", "euse"),  # heureux
    ("oux", "ouse"),  # jaloux
    ("f", "ve"),  # actif
    ("c", "que"),  # public
    ("", "e"),
)


def _agree(adjective: str, gender: str, following: str) -> str:
    if gender == "feminine":
        return _IRREGULAR_FEMININE.get(adjective) or first_rewrite(adjective, _FEMININE)
    before_vowel = following.startswith(tuple("aâeéêiîouh"))
    return _BEFORE_A_VOWEL.get(adjective, adjective) if before_vowel else adjective


_PERSONS = "e es ent ons ez ais ait ions iez aient ant".split()
_FUTURE = "ai as a ons ez ont ais ait ions iez aient".split()
_PAST = "s t mes tes rent sse sses ssions ssiez ssent".split()

PROFILE = Profile(
    annotation="romance",
    cues={"VERB": "pour ", "NOUN": "un ", "ADJ": "très "},
    conjugations=(("er", "ez"), ("r", "ssez"), ("ir", "ez"), ("re", "ra"), ("oir", "ez")),
    reflexives=("se", "s'"),
    copulas=("être",),
    contractions={"de": ["du", "des", "d'"], "à": ["au", "aux"]},
    genders={
        "masculine": Gender({"le": 1, "un": 1, "ce": 1, "cet": 1}, ("isme", "ment")),
        "feminine": Gender(
            {"la": 1, "une": 1, "cette": 1, "sa": 1}, ("tion", "sion", "ance", "ité"), ("e",)
        ),
    },
    agree=_agree,
    function_words=frozenset(
        """le la les un une des du de ce cet cette ces mon ma mes ton ta tes son sa ses notre nos
        votre vos leur leurs se me te qqch qqn quelqu'un""".split()
    ),
    negations=frozenset({"non", "pas", "ne", "n'"}),
    definite_articles=frozenset({"le", "la", "les", "l'"}),
    indefinite_articles=frozenset({"un", "une"}),
    compound_joints=("", " ", "-"),
    opposed_prefixes=(
        ("", "dé"), ("", "dés"), ("", "mal"), ("", "mé"), ("sur", "sous"), ("sur", "sous-"),
    ),
    opposed_suffixes=(
        ("", "e"), ("", "s"), ("", "ne"), ("er", "ère"), ("eur", "euse"), ("teur", "trice"),
    ),
    changes=(
        Change(["NOUN", "VERB", "ADJ"], r"^([cdjlmnst]|qu)' ?"),  # l'homme, s'asseoir
        Change(["VERB"], r"(-(t|je|tu|ils?|elles?|on|[nv]ous|[mt]oi|les?|la|lui|leur|en|y))+$"),
        Change(["VERB"], r"è(?=[^aeiou]+e[^è]{0,6}$)", "e"),  # achète
        Change(["VERB"], r"è(?=[^aeiou]+e[^è]{0,6}$)", "é"),  # préfère
        Change(["VERB"], r"(?<=e)([lt])\1(?=e)", r"\1"),  # appelle
        Change(["VERB"], r"(?<=[aou])i(?=e(s|nt|r\w+)?$)", "y"),  # envoie
        Change(["VERB"], r"ç(?=[aoâ][^ç]*$)", "c"),  # plaçons
        Change(["VERB"], r"(?<=g)e(?=[aoâ])"),  # mangeons
    ),
    endings=(
        Endings("NOUN", ["s", "x"]),  # maisons, jeux
        Endings("NOUN", ["aux"], ["al", "ail"]),  # journaux
        Endings("ADJ", ["e", "s", "es", "x"]),  # grandes
        Endings("ADJ", ["aux"], ["al"]),  # nationaux
        Endings("ADJ", ["elle", "elles"], ["el", "eau"]),  # réelle, belle
        Endings("ADJ", ["nne", "nnes"], ["n"]),  # bonne
        Endings("ADJ", ["ette", "ettes", "ète", "ètes"], ["et"]),  # nette, complète
        Endings("ADJ", ["ère", "ères"], ["er"]),  # première
        Endings("ADJ", ["euse", "euses"], ["eux", "eur"]),  # heureuse
        Endings("ADJ", ["trice", "trices"], ["teur"]),  # directrice
        Endings("ADJ", ["ve", "ves"], ["f"]),  # active
        Endings("ADJ", ["que", "ques", "che", "ches"], ["c"]),  # publique, blanche
        Endings("VERB", _PERSONS, ["er", "ir", "re", "oir", "ent", "ant", "ait"]),  # parlons
        Endings("VERB", "é ée és ées ai as a âmes âtes èrent ât".split(), ["er"]),  # parla
        Endings("VERB", [f"iss{end}" for end in _PERSONS], ["ir"]),  # finissons
        Endings("VERB", [f"r{end}" for end in _FUTURE], ["r", "re", "ra"]),  # parlerons
        Endings("VERB", [f"i{end}" for end in ["", "e", "es", *_PAST]], ["ir", "re", "it", "is"]),
        Endings("VERB", [f"u{end}" for end in ["", "e", "es", *_PAST]], ["re", "ir", "oir", "u"]),
        Endings("VERB", ["s", "t", ""], ["re", "t", "d"]),  # vends, écrit
    ),
    stems_vary=True,  # "prennent" shows the word of "prennes"
    verb_prefixes=frozenset("ap com con contre dé entre par pré re ré sou sur".split()),
    irregular={
        ("être", "VERB"): "suis es est sommes êtes sont étais était étaient sera soit été".split(),
        ("beau", "ADJ"): ["bel", "belle", "belles"],
        ("nouveau", "ADJ"): ["nouvel", "nouvelle", "nouvelles"],
        ("vieux", "ADJ"): ["vieil", "vieille", "vieilles"],
        ("ouvrir", "VERB"): "ouvre ouvres ouvrent ouvrons ouvrez ouvrait ouvrant".split(),
        ("avoir", "VERB"): "ai as a avons avez ont avais avait avaient aura ait eu".split(),
    },
)  # fmt: skip
