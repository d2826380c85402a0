"""The names of the matrices in a source's `Tally`.

The axis named after a language lists its words as "lemma<TAB>pos". Of two languages, the one that
sorts first is always the rows.
"""

from thesaurus.arrays.tally import Key
from thesaurus.arrays.tokens import Relation

# An example is a sentence's id with the example's quality in the bits above it.
SENTENCE_ID_BITS = 56
EXAMPLE_SLOTS = "01234567"

COLLOCATIONS = {
    "verb-object": Relation.OBJECT,
    "noun-adjective": Relation.ADJECTIVE,
    "verb-adverb": Relation.ADVERB,
}


def forms(lang: str) -> Key:
    """How often each word occurs in each form."""
    return Key("forms", lang, f"{lang}/forms")


def translated(lang: str) -> Key:
    """How often each word occurs in parallel text, in the first slot."""
    return Key("translated", lang, "slots")


def window(lang: str) -> Key:
    """Content words that occur near each other; only the upper triangle."""
    return Key("window", lang, lang)


def adjacent(lang: str) -> Key:
    """A word, then the word after it."""
    return Key("adjacent", lang, lang)


def dependencies(lang: str, relation: Relation) -> Key:
    """Heads by dependents."""
    return Key(relation.name.lower(), lang, lang)


def dependent_first(lang: str) -> Key:
    """How often an adjective or adverb stands before its head."""
    return Key("dependent-first", lang, lang)


def phrases(lang: str) -> Key:
    """How often each phrase occurs: in the second slot where its source shows it to be fixed."""
    return Key("phrases", lang, "slots")


def phrase_words(lang: str) -> Key:
    """Phrases of two words by those words."""
    return Key("phrase-words", lang, lang)


def wordings(lang: str, relation: str) -> Key:
    """Nouns as "lemma<TAB>article<TAB>form" by their verbs or adjectives as "word<TAB>form"."""
    return Key(f"wordings-{relation}", f"{lang}/nouns", f"{lang}/partners")


def word_examples(lang: str) -> Key:
    """Each word's best example in each slot."""
    return Key("example", lang, "slots")


def collocation_examples(lang: str, relation: Relation) -> Key:
    """The best example of each head and dependent."""
    return Key(f"example-{relation.name.lower()}", lang, lang)


def word_links(a: str, b: str) -> Key:
    """Soft links between single words, in units of `CERTAIN`."""
    return Key("links", a, b)


def term_links(a: str, b: str) -> Key:
    """The same links, but to the whole phrase where one translates a word; and between phrases."""
    return Key("terms", a, b)


def link_examples(a: str, b: str) -> Key:
    """The best example of each cell of `term_links`."""
    return Key("example-terms", a, b)


def aligner_table(a: str, b: str) -> Key:
    """What the aligner has learned, over the strings that it aligns."""
    return Key("aligner", f"{a}/aligned", f"{b}/aligned")


def dictionary(a: str, b: str) -> Key:
    """The entries of the user's own dictionaries."""
    return Key("dictionary", f"{a}/entries", f"{b}/entries")


def wordnet(lang: str) -> Key:
    """Words by their synsets."""
    return Key("wordnet", f"{lang}/members", f"{lang}/synsets")


def glossed(a: str, b: str) -> Key:
    """A general dictionary's translations, by part of speech; less for each later sense."""
    return Key("glossed", f"{a}/lexicon", f"{b}/lexicon")


def listed_together(lang: str) -> Key:
    """Words that a dictionary gives as translations of one sense."""
    return Key("listed-together", f"{lang}/lexicon", f"{lang}/lexicon")


def definitions(lang: str) -> Key:
    """Headwords by the words of their definitions."""
    return Key("definitions", f"{lang}/lexicon", f"{lang}/defining")


def paraphrases(lang: str) -> Key:
    """Headwords by the short phrases that open their definitions or stand between commas there."""
    return Key("paraphrases", f"{lang}/lexicon", f"{lang}/defining")


def opposites(lang: str) -> Key:
    """A wordnet's antonyms."""
    return Key("opposites", f"{lang}/members", f"{lang}/members")


def related(lang: str) -> Key:
    """A wordnet's words by the words of their hypernyms and of similar synsets."""
    return Key("related", f"{lang}/members", f"{lang}/members")
