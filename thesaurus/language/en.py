"""English."""

from thesaurus.language.profile import Change, Endings, Profile

PROFILE = Profile(
    annotation="english",
    cues={"VERB": "to ", "NOUN": "a ", "ADJ": "very "},
    adjective_first=True,
    open_compounds=True,
    infinitive_marker="to ",
    particles=frozenset(
        """about across ahead along apart around aside away back by down forth forward in off on
        out over round through together under up""".split()
    ),
    function_words=frozenset(
        """a an the to some any my your his her its our their this that these those one's oneself
        something someone somebody sth sb it""".split()
    ),
    negations=frozenset({"not", "non", "n't", "never", "cannot"}),
    definite_articles=frozenset({"the"}),
    indefinite_articles=frozenset({"a", "an"}),
    opposed_prefixes=(("over", "under"), ("up", "down"), ("in", "out")),
    opposed_suffixes=(
        ("", "s"), ("", "e"), ("", "less"), ("ful", "less"), (" on", " off"), (" in", " out"),
        (" up", " down"), (" forward", " back"),
    ),
    changes=(
        Change(["VERB"], r"(.)\1(ed|ing)$", r"\1"),  # stopped
        Change(["ADJ"], r"(.)\1(er|est)$", r"\1"),  # bigger
    ),
    endings=(
        Endings("NOUN", ["s", "es", "'s", "s'"]),  # boxes
        Endings("NOUN", ["ies"], ["y"]),  # cities
        Endings("NOUN", ["ves"], ["f", "fe"]),  # knives
        Endings("NOUN", ["men"], ["man"]),  # firemen
        Endings("NOUN", ["es"], ["is"]),  # crises
        Endings("VERB", ["s", "es"]),  # pushes
        Endings("VERB", ["ed", "ing"], ["e", ""]),  # hoped, asking
        Endings("VERB", ["ies", "ied"], ["y"]),  # tried
        Endings("VERB", ["ying"], ["ie"]),  # dying
        Endings("ADJ", ["er", "est"], ["e", ""]),  # later, oldest
        Endings("ADJ", ["ier", "iest"], ["y"]),  # happier
    ),
    irregular={
        ("be", "VERB"): "am is are was were been being".split(),
        ("good", "ADJ"): ["better", "best"],
        ("bad", "ADJ"): ["worse", "worst"],
    },
)  # fmt: skip
