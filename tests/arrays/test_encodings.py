import numpy as np

from thesaurus.arrays.encodings import Encodings, cued, unit


def test_a_word_has_a_vector_for_each_part_of_speech():
    texts = sorted(cued("en", ["face", "face", "soon"], ["VERB", "NOUN", "ADV"]))
    assert texts == ["a face", "soon", "to face"]
    encodings = Encodings("en", texts, np.eye(3, dtype=np.int8))
    places = encodings.places(["face"] * 3, ["VERB", "NOUN", "ADJ"])
    assert places.tolist() == [2, 0, -1]
    assert encodings.centred(places).any(axis=1).tolist() == [True, True, False]


def test_sharing_a_cue_makes_no_words_alike():
    lemmas, pos = [f"w{n:03}" for n in range(300)] * 2, ["NOUN"] * 300 + ["VERB"] * 300
    rows = np.random.default_rng(0).integers(-20, 21, (600, 32), np.int8)
    rows[:300, 0] = rows[300:, 1] = 100
    encodings = Encodings("en", cued("en", lemmas, pos), rows)
    nouns = unit(encodings.centred(np.arange(300)))
    assert (unit(rows[:300]) @ unit(rows[:300]).T).mean() > 0.6
    assert abs((nouns @ nouns.T).mean()) < 0.05
