"""German."""

import re

from thesaurus.language.profile import Change, Endings, Gender, Profile

_AGREEMENT = ("", "e", "en", "em", "er", "es")
_DETERMINERS = ("ein", "kein", "mein", "dein", "sein", "ihr", "unser", "dies")


def _agree(adjective: str, gender: str, following: str) -> str:
    # The stem loses a letter or two in besonderer, nächster, müde, dunkel, teuer and hoch.
    lost = r"(?<=der)er$|(?<=chst|erst|etzt|selb)er$|e$|(?<=[bkdt])e(?=l$)|(?<=[ae]u)e(?=r$)"
    stem = re.sub("hoch$", "hoh", re.sub(lost, "", adjective))
    return stem + {"masculine": "er", "feminine": "e", "neuter": "es"}[gender]


def _nominative(form: str, gender: str) -> str:
    if form[:1].isupper() and form.endswith("er"):  # Berliner
        return form
    return re.sub("e[mnrs]?$", {"masculine": "er", "neuter": "es"}.get(gender, "e"), form)


PROFILE = Profile(
    annotation="german",
    cues={"VERB": "zu ", "NOUN": "ein ", "ADJ": "sehr ", "ADV": "sehr "},
    verb_last=True,
    adjective_first=True,
    adverb_first=True,
    particle_first=True,
    capitalised_nouns=True,
    adjectives_are_adverbs=True,
    particles=frozenset(
        """ab an auf aufrecht aus auseinander bei beisammen bekannt bereit bevor bloß da dabei
        dagegen daher dahin dahinter daneben dar davon dazu dazwischen dran drauf durch ein
        einher empor entgegen entlang fehl fern fertig fest fort frei gegenüber gleich heim her
        herab heran herauf heraus herbei herein herüber herum herunter hervor hin hinab hinauf
        hinaus hinein hinterher hinüber hinunter hinweg hinzu hoch inne kaputt kennen klar kund
        leid los mit nach nahe näher nieder offen preis ran raus rein rüber rum runter schwer
        sicher stand statt still teil überein übrig um umher unter voll vor voran voraus vorbei
        vorüber vorweg wahr weg weh weiter wider wieder zu zugrunde zurecht zurück zusammen
        zustande zuvor""".split()
    ),
    genders={
        "masculine": Gender({"einen": 1, "den": 0.2}),  # "den" opens any dative plural too
        "feminine": Gender(
            {"eine": 1, "einer": 1}, ("ung", "heit", "keit", "schaft", "tion", "sion", "tät"),
            likely_endings=("e",),
        ),
        "neuter": Gender({"das": 1}, ("ium", "ment")),
    },
    agree=_agree,
    nominative=_nominative,
    function_words=frozenset(
        "der die das den dem des sich zu am etwas jemanden jemandem mich dich uns euch".split()
    ) | {stem + ending for stem in _DETERMINERS for ending in _AGREEMENT},
    negations=frozenset({"nicht", "nie"}),
    definite_articles=frozenset({"den", "die", "das"}),
    indefinite_articles=frozenset({"einen", "eine", "ein"}),
    clause_ends=("und", "oder"),
    opposed_prefixes=(
        ("", "miss"), ("", "nicht"), ("", "nicht-"), ("ein", "aus"), ("auf", "zu"), ("an", "aus"),
        ("auf", "ab"), ("zu", "ab"), ("ueber", "unter"), ("ober", "unter"), ("vor", "nach"),
    ),
    opposed_suffixes=(
        ("", "in"), ("e", "in"), ("", "los"), ("voll", "los"), ("reich", "arm"), ("", "e"),
        ("", "n"), ("", "en"), ("", "s"), ("", "es"), ("e", "er"), ("e", "es"), ("er", "es"),
        ("er", "en"),
    ),
    changes=(
        Change(["NOUN", "ADJ"], r"(?<=[aou])e(?=u?[^aeiou]+(e[^aeiou]*){0,2}$)"),  # Häuser
        Change(["VERB"], r"(?<=...[tnd])e[nmrs]?$"),  # gekaufte
        Change(["VERB"], r"(?<=..)zu(?=...+n$)"),  # anzufangen
        Change(["VERB"], r"(^|(?<=..))ge(?=..+(t|en)$)"),  # gekauft, eingekauft
    ),
    endings=(
        Endings("NOUN", "e en n s es er ern ns ens se sen ses nen ien".split()),  # Tagen
        Endings("NOUN", ["en", "a"], ["um", "us", "a", "on", "o"]),  # Museen, Lexika
        Endings("ADJ", _AGREEMENT[1:], ["", "e"]),  # schnellem, müder
        Endings("ADJ", [d + e for d in ("er", "st", "est") for e in _AGREEMENT], ["", "e"]),
        Endings("ADJ", ["le", "len", "lem", "ler", "les"], ["el"]),  # dunkle
        Endings("ADJ", ["re", "ren", "rem", "rer", "res"], ["er"]),  # teure
        Endings("VERB", ["", "e", "st", "est", "t", "et", "en", "n"], ["en", "n"]),  # sagst
        Endings("VERB", "te test ten tet ete etest eten etet end nd".split(), ["en", "n"]),  # sagte
        Endings("VERB", ["le"], ["eln"]),  # sammle
    ),
    stems_vary=True,  # "fingen" shows the word of "fingst"
    verb_prefixes=frozenset("be emp ent er hinter miss ueber ver zer".split()),
    participle_prefix="ge",
    irregular={
        ("sein", "VERB"): """bin bist ist sind seid war warst waren wart sei seien waere waeren
            gewesen""".split(),
        ("haben", "VERB"): "habe hast hat habt hatte hattest hatten haette haetten gehabt".split(),
        ("werden", "VERB"): "werde wirst wird werdet wurde wurden wuerde wuerden geworden".split(),
        ("koennen", "VERB"): "kann kannst konnte konnten koennte koennten gekonnt".split(),
        ("moegen", "VERB"): "mag magst mochte mochten moechte moechten gemocht".split(),
    },
)  # fmt: skip
