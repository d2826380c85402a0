"""Spanish."""

from thesaurus.language.profile import Change, Endings, Gender, Profile, first_rewrite

_BEFORE_A_MASCULINE = {"bueno": "buen", "malo": "mal", "primero": "primer", "tercero": "tercer"}
_FEMININE = (
    ("o", "a"),  # nuevo
    ("(erior|mejor|peor|mayor|menor|color|cortés|marrón)", r"\1"),
    ("(or|ñol|luz)", r"\1a"),  # trabajador
    ("és", "esa"),  # francés
    ("án", "ana"),  # alemán
    ("ón", "ona"),  # burlón
)


def _agree(adjective: str, gender: str, following: str) -> str:
    if following and adjective == "grande":
        return "gran"
    if gender == "feminine":
        return first_rewrite(adjective, _FEMININE)
    return _BEFORE_A_MASCULINE.get(adjective, adjective) if following else adjective


_PRESENT = "o as a amos áis an es e emos éis en imos ís ad ed id".split()
_FIRST = """é aste ó asteis aron aba abas ábamos abais aban ara aras áramos arais aran ase ases
    ásemos aseis asen ando ado ada ados adas""".split()
_OTHERS = """í e o iste ió isteis ieron ía ías íamos íais ían iera ieras iéramos ierais ieran iese
    ieses iésemos ieseis iesen iendo ido ida idos idas yó yeron yera yeran yendo""".split()
_FUTURE = "é ás á emos éis án ía ías íamos íais ían".split()
_CLITICS = r"([mts]e|n?os)?(l[aeo]s?)?$"

PROFILE = Profile(
    annotation="romance",
    cues={"VERB": "para ", "NOUN": "un ", "ADJ": "muy "},
    conjugations=(("ar", "amos"), ("er", "emos"), ("ir", "imos"), ("ír", "ímos")),
    reflexives=("se",),
    copulas=("ser", "estar"),
    contractions={"de": ["del"], "a": ["al"]},
    genders={
        # "el" also comes before a feminine that opens with a stressed a.
        "masculine": Gender({"el": 0.2, "un": 0.2, "los": 1, "este": 1}, ("ismo", "miento")),
        "feminine": Gender(
            {"la": 1, "una": 1, "las": 1, "esta": 1}, ("ción", "sión", "dad", "tud", "agua"), ("a",)
        ),
    },
    agree=_agree,
    function_words=frozenset(
        """el la los las lo un una unos unas este esta estos estas ese esa mi mis tu tus su sus se
        me te nos al algo alguien""".split()
    ),
    negations=frozenset({"no"}),
    definite_articles=frozenset({"el", "la", "los", "las"}),
    indefinite_articles=frozenset({"un", "una"}),
    compound_joints=("", " ", "-"),
    opposed_prefixes=(("", "mal"), ("sobre", "sub"), ("sobre", "infra")),
    opposed_suffixes=(("o", "a"), ("", "a"), ("", "s"), ("", "es")),
    changes=(
        Change(["VERB"], r"(?<=[aeiáéí]r)" + _CLITICS),  # levantarse
        *(
            Change(["VERB"], rf"{accented}(\w+?){_CLITICS}", rf"{plain}\1")  # dárselo, cómpralo
            for accented, plain in ("áa", "ée", "íi", "óo", "úu")
        ),
        Change(["VERB"], r"ie(?=[^aeiou]+[aeo][ns]?$)", "e"),  # piensa
        Change(["VERB"], r"ue(?=[^aeiou]+[aeo][ns]?$)", "o"),  # cuenta
        Change(["VERB"], r"i(?=[^aeiou]+([aeo][ns]?|ió|ie\w+)$)", "e"),  # pidió
        Change(["VERB"], r"qu(?=[eé]\w{0,3}$)", "c"),  # busqué
        Change(["VERB"], r"gu(?=[eé]\w{0,3}$)", "g"),  # llegué
        Change(["VERB"], r"c(?=[eé]\w{0,3}$)", "z"),  # utilice
        Change(["VERB"], r"zc(?=[aoá]\w{0,3}$)", "c"),  # conozco
    ),
    endings=(
        Endings("NOUN", ["s", "es"]),  # casas, ciudades
        Endings("NOUN", ["ones"], ["ón"]),  # naciones
        Endings("NOUN", ["eses"], ["és"]),  # intereses
        Endings("NOUN", ["ces"], ["z"]),  # luces
        Endings("ADJ", ["a", "os", "as", "ísimo", "ísima", "ísimos", "ísimas"], ["o"]),  # nuevas
        Endings("ADJ", ["s", "es", "a", "as"]),  # grandes, trabajadora
        Endings("ADJ", ["esa", "esas", "eses"], ["és"]),  # francesa
        Endings("ADJ", ["ces"], ["z"]),  # felices
        Endings("VERB", _PRESENT, ["ar", "er", "ir", "a", "e", "en"]),  # hablamos
        Endings("VERB", _FIRST, ["ar"]),  # habló
        Endings("VERB", _OTHERS, ["er", "ir", "ió", "ieron", "o"]),  # comió
        Endings("VERB", [f"r{end}" for end in _FUTURE], ["r", "rá", "ría"]),  # hablará
    ),
    stems_vary=True,  # "tuvo" shows the word of "tuviste"
    verb_prefixes=frozenset("com con contra de des dis entre ex im man ob pre pro re su".split()),
    irregular={
        ("ser", "VERB"): "soy eres es somos sois son era eran fue fueron sea sido".split(),
        ("grande", "ADJ"): ["gran"],
        **{(adjective, "ADJ"): [short] for adjective, short in _BEFORE_A_MASCULINE.items()},
        ("haber", "VERB"): "he has ha hemos han hay había hubo haya habrá".split(),
        ("poder", "VERB"): "puedo puedes puede pueden pudo pudieron podrá podría".split(),
    },
)  # fmt: skip
