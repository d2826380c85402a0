import gzip

import conllu
import numpy as np
import pytest

from thesaurus.annotate.annotator import adopt
from thesaurus.arrays.tokens import CONTENT, Relation
from thesaurus.data.sources import ParsedWord

TREEBANKS = """de_gsd-ud-dev de_gsd-ud-test de_pud-ud-test en_ewt-ud-test en_pud-ud-test
    fi_pud-ud-test fr_gsd-ud-test hu_szeged-ud-test ko_kaist-ud-test nl_alpino-ud-test""".split()
COLLOCATIONS = {
    Relation.OBJECT: ("obj", "VERB", "NOUN"),
    Relation.ADJECTIVE: ("amod", "NOUN", "ADJ"),
    Relation.ADVERB: ("advmod", "VERB", "ADV"),
}


def parsed(word, index):
    head = word["head"] - 1 if word["head"] else index
    return ParsedWord(
        word["form"], word["lemma"], word["upos"], word["xpos"] or "", head, word["deprel"]
    )


@pytest.mark.parametrize("name", TREEBANKS)
def test_content_words_and_collocations_are_kept(shared, name):
    with gzip.open(
        shared / "data" / "treebanks" / f"{name}.conllu.gz", "rt", encoding="utf-8"
    ) as f:
        sentences = [s.filter(id=lambda id: isinstance(id, int)) for s in conllu.parse_incr(f)]
    sentences = [[parsed(word, i) for i, word in enumerate(s)] for s in sentences]
    tokens = adopt(name[:2], sentences)

    arcs = [(w.relation.partition(":")[0], s[w.head].pos, w.pos) for s in sentences for w in s]
    content = np.array([pos in CONTENT - {"X"} for *_, pos in arcs])
    kept = tokens.pos.isin(CONTENT) | (tokens.relations == Relation.PARTICLE)
    shares = {"words": kept[content].mean()}
    for relation, arc in COLLOCATIONS.items():
        shares[arc[0]] = np.mean(tokens.relations[[a == arc for a in arcs]] == relation)
    assert shares["words"] >= 0.97
    assert min(shares.values()) >= 0.95


@pytest.mark.parametrize(
    ("lang", "form", "lemma", "pos", "tag", "word"),
    [
        ("fi", "vaihtoehdosta", "vaihto#ehto", "NOUN", "", "vaihtoehto\tNOUN"),
        ("fi", "elokuvantekijät", "elo#kuva#tekijä", "NOUN", "", "elokuvantekijä\tNOUN"),
        ("nl", "Staatssecretarissen", "staat_secretaris", "NOUN", "", "staatssecretaris\tNOUN"),
        ("nl", "aangeboden", "aan_bieden", "VERB", "", "aanbieden\tVERB"),
        ("hu", "elmondta", "el+mond", "VERB", "", "elmond\tVERB"),
        ("en", "file_names", "file_name", "NOUN", "", "file_name\tNOUN"),
        ("ko", "공부했다", "공부+하+었+다", "VERB", "ncpa+xsv+ep+ef", "공부하다\tVERB"),
        ("ko", "먹고", "먹+고", "CCONJ", "pvg+ecc", "먹다\tVERB"),
        ("ko", "학교에", "학교+에", "ADV", "NNG+JKB", "학교\tNOUN"),
    ],
)
def test_lemmas_lose_their_marks(lang, form, lemma, pos, tag, word):
    assert adopt(lang, [[ParsedWord(form, lemma, pos, tag, 0, "root")]]).words.tolist() == [word]


@pytest.mark.parametrize("lemma", ["door_brengen", "brengen"])
def test_a_verb_gets_its_particle_once(lemma):
    verb = ParsedWord("bracht", lemma, "VERB", "", 0, "root")
    particle = ParsedWord("door", "door", "ADP", "", 0, "compound:prt")
    assert adopt("nl", [[verb, particle]]).lemmas.at(0) == "doorbrengen"
