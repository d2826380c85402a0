"""Italian."""

import re

from thesaurus.language.profile import Change, Endings, Gender, Profile, first_rewrite

_BEFORE_A_MASCULINE = {"buono": "buon", "bello": "bel"}


def _agree(adjective: str, gender: str, following: str) -> str:
    if gender == "feminine":
        return first_rewrite(adjective, (("o", "a"), ("tore", "trice")))
    keeps_its_ending = re.match("$|s[^aeiou]|z|gn|ps", following)
    if adjective == "bello" and re.match("[aeiou]", following):
        return "bell'"
    return adjective if keeps_its_ending else _BEFORE_A_MASCULINE.get(adjective, adjective)


def _with_articles(short: str) -> list[str]:
    return [short + article for article in ("l", "llo", "lla", "ll'", "i", "gli", "lle")]


_PRESENT = "o i a e iamo ate ete ite ano ono iate ino isco isci isce iscono isca iscano".split()
_PAST = "vo vi va vamo vate vano i sti mmo ste rono ssi sse ssimo ssero to ta ti te".split()
_FUTURE = "ò ai à emo ete anno ei esti ebbe emmo este ebbero".split()

PROFILE = Profile(
    annotation="romance",
    cues={"VERB": "per ", "NOUN": "un ", "ADJ": "molto "},
    conjugations=(("are", "ate"), ("ere", "ete"), ("ire", "ite"), ("rre", "rrà")),
    reflexives=("si", "s'"),
    copulas=("essere",),
    contractions={
        "di": ["d'", *_with_articles("de")],
        "in": _with_articles("ne"),
        **{preposition: _with_articles(preposition) for preposition in ("a", "da", "su")},
    },
    genders={
        "masculine": Gender({"il": 1, "lo": 1, "un": 1, "uno": 1, "i": 1, "gli": 1}, ("mento",)),
        "feminine": Gender(
            {"la": 1, "le": 1, "una": 1, "un'": 1}, ("zione", "sione", "ità", "trice"), ("a",)
        ),
    },
    agree=_agree,
    function_words=frozenset(
        """il lo la i gli le un uno una del dello della dei degli delle questo questa mio mia tuo
        tua suo sua loro si mi ti ci qualcosa qualcuno""".split()
    ),
    negations=frozenset({"non"}),
    definite_articles=frozenset({"il", "lo", "la", "i", "gli", "le", "l'"}),
    indefinite_articles=frozenset({"un", "uno", "una", "un'"}),
    compound_joints=("", " ", "-"),
    opposed_prefixes=(("", "s"), ("", "mal"), ("sopra", "sotto"), ("sovra", "sotto")),
    opposed_suffixes=(("o", "a"), ("o", "i"), ("e", "i"), ("tore", "trice")),
    changes=(
        Change(["NOUN", "VERB", "ADJ"], r"^([dlmst]|un|quest|\w{1,3}ll)' ?"),  # l'uomo
        Change(["VERB"], r"(?<=...)([mtcvs][ie]|glie?)?(l[aeio]|ne)?$"),  # alzarsi, compralo
        Change(["NOUN", "VERB", "ADJ"], r"(?<=[cg])h(?=[ei][^h]*$)"),  # amiche, cercherò
    ),
    endings=(
        Endings("NOUN", ["i"], ["o", "e", "io", "a"]),  # libri, cani, negozi, problemi
        Endings("NOUN", ["e"], ["a", "ia"]),  # case, arance
        Endings("ADJ", ["a", "i", "e", "issimo", "issima", "issimi", "issime"], ["o"]),  # nuove
        Endings("ADJ", ["i", "issimo", "issima", "issimi", "issime"], ["e", "io"]),  # grandi
        Endings("VERB", ["r"], ["re", "rre"]),  # alzar(si)
        Endings("VERB", _PRESENT, ["are", "ere", "ire", "iare", "e", "ono"]),  # parliamo
        Endings("VERB", [f"a{end}" for end in _PAST] + ["ò", "ando"], ["are"]),  # parlava
        Endings("VERB", [f"e{end}" for end in _PAST] + ["endo"], ["ere", "ire", "e"]),  # credeva
        Endings("VERB", [f"i{end}" for end in _PAST] + ["ì"], ["ire"]),  # finiva
        Endings("VERB", ["uto", "uta", "uti", "ute"], ["ere", "ire"]),  # creduto
        Endings("VERB", [f"er{end}" for end in _FUTURE], ["are", "ere", "iare"]),  # parlerà
        Endings("VERB", [f"r{end}" for end in _FUTURE], ["re", "ere", "rà"]),  # finirà, vedrà
        Endings("VERB", ["ero", "a", "i", "e"], ["e", "o"]),  # scrissero, scritta
    ),
    stems_vary=True,  # "scrisse" shows the word of "scrissero"
    verb_prefixes=frozenset("com con de dis inter man ot pre pro ri sotto".split()),
    irregular={
        ("essere", "VERB"): "sono sei è siamo siete ero era erano fu sarà sia stato".split(),
        ("grande", "ADJ"): ["gran"],
        ("primo", "ADJ"): ["prima"],
        **{(adjective, "ADJ"): [short] for adjective, short in _BEFORE_A_MASCULINE.items()},
        ("avere", "VERB"): "ho hai ha abbiamo avete hanno aveva ebbe avrà abbia avuto".split(),
        ("potere", "VERB"): "posso puoi può possiamo possono potrà possa".split(),
    },
)  # fmt: skip
