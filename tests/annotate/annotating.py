from thesaurus.annotate.annotator import annotate
from thesaurus.annotate.models import choose_annotator


def tokens_of(lang, *texts, tokenised=False):
    return annotate(lang, choose_annotator(lang, print), texts, tokenised)


def words_of(lang, text):
    """Each token as lemma/POS."""
    return [word.replace("\t", "/") for word in tokens_of(lang, text).words.tolist()]
