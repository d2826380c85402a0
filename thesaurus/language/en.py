"""English."""

from thesaurus.language.profile import Profile

PROFILE = Profile(
    adjective_first=True,
    open_compounds=True,
    infinitive_marker="to ",
    opposed_prefixes=(("over", "under"), ("up", "down"), ("in", "out")),
    opposed_suffixes=(
        ("", "s"), ("", "e"), ("", "less"), ("ful", "less"), (" on", " off"), (" in", " out"),
        (" up", " down"), (" forward", " back"),
    ),
)  # fmt: skip
