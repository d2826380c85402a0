"""German."""

from thesaurus.language.profile import Profile

PROFILE = Profile(
    verb_last=True,
    adjective_first=True,
    adverb_first=True,
    particle_first=True,
    capitalised_nouns=True,
    adjectives_are_adverbs=True,
    opposed_prefixes=(
        ("", "miss"), ("", "nicht"), ("", "nicht-"), ("ein", "aus"), ("auf", "zu"), ("an", "aus"),
        ("auf", "ab"), ("zu", "ab"), ("ueber", "unter"), ("ober", "unter"), ("vor", "nach"),
    ),
    opposed_suffixes=(
        ("", "in"), ("e", "in"), ("", "los"), ("voll", "los"), ("reich", "arm"), ("", "e"),
        ("", "n"), ("", "en"), ("", "s"), ("", "es"), ("e", "er"), ("e", "es"), ("er", "es"),
        ("er", "en"),
    ),
)  # fmt: skip
