"""Chinese, in simplified or traditional characters."""

from thesaurus.language.profile import Profile

PROFILE = Profile(
    annotation="chinese",
    spaced=False,
    adjective_first=True,
    adverb_first=True,
    function_words=frozenset("的地了"),
    negations=frozenset("不未非"),
)
