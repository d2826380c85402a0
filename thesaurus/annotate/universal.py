"""Lemmas as a dictionary prints them, from those of Universal Dependencies treebanks.

Treebanks mark the joints in a lemma, and the spaCy models that were trained on them do too.
"""

import re
from dataclasses import replace

from thesaurus.annotate.parse import Parse
from thesaurus.arrays.column import Column

_JOINT = re.compile(r"(?<=[\w-])[#_+=](?=\w)")
# The part of speech of a Korean stem, by its last morpheme's KAIST or Sejong tag.
_KOREAN_STEMS = {"VERB": "pv|xsv|vv", "ADJ": "pa|xsm|va|xsa", "NOUN": "nc|xsn|nng"}


def with_plain_lemmas(parse: Parse, lang: str) -> Parse:
    if lang == "ko":
        columns, inverse = parse.lemmas.distinct(parse.tags, parse.pos, parse.labels)
        lemmas, pos = (Column.of(c)[inverse] for c in zip(*map(_korean, *columns), strict=True))
        parse = replace(parse, lemmas=lemmas, pos=pos)
    marked = parse.lemmas.test(lambda lemma: not lemma.isalpha())
    plain = parse.lemmas[marked].map(_joined, parse.forms[marked], parse.pos[marked])
    return replace(parse, lemmas=parse.lemmas.replace(marked, plain))


def _joined(lemma: str, form: str, pos: str) -> str:
    """Finnish vaihto#ehto, Dutch aan_bieden and Hungarian el+mond are one word each."""
    if "|" not in form:
        lemma = lemma.partition("|")[0]  # of two possible lemmas
    if _JOINT.search(form) or not _JOINT.search(lemma):
        return lemma
    *parts, last = _JOINT.split(lemma)
    start = "".join(parts)
    # Only the form shows what links the parts: staat_secretaris is staatssecretaris.
    at = form.lower().find(
        last[:3].lower(), max(len(start) - 2, 1), len(start) + 2 * len(parts) + 3
    )
    if pos != "VERB" and at > 0:
        start = start[0] + form[1:at] if not form.isupper() else start
    return start + last


def _korean(lemma: str, tag: str, pos: str, label: str) -> tuple[str, str]:
    """A word is listed as its morphemes, and tagged by its last, a particle or an ending."""
    stem, stem_tag = "", ""
    for morpheme, kind in zip(lemma.split("+"), tag.lower().split("+"), strict=False):
        is_copula = kind == "jp" and pos == "VERB"
        if stem and (kind.startswith(("j", "e")) or morpheme == "들") and not is_copula:
            break
        stem, stem_tag = stem + morpheme, kind
    own = next((pos for pos, tags in _KOREAN_STEMS.items() if re.match(tags, stem_tag)), pos)
    if pos in ("CCONJ", "SCONJ") or (pos == "ADV" and label != "advmod"):
        pos = own
    inflects = own in ("VERB", "ADJ") or stem_tag in ("jp", "px", "vx")
    return stem + "다" * (inflects and bool(stem)), pos
