"""Japanese."""

from thesaurus.language.profile import Endings, Profile

_POLITE = ("ます", "ました", "ません", "ましょう", "たい")
_SURU = ["する", "し", "して", "した", "しない", "すれば", "される", "された", "されます", "できる"]

PROFILE = Profile(
    annotation="japanese",
    spaced=False,
    verb_last=True,
    adjective_first=True,
    adverb_first=True,
    function_words=frozenset("をがはにのな"),
    endings=(
        Endings("VERB", [*_SURU, *(f"し{end}" for end in _POLITE)], ["する", "す", ""]),  # 削除した
        Endings("NOUN", ["する"]),  # where the text has only 削除
        Endings("VERB", [*_POLITE, "て", "た", "ない", "られる"], ["る"]),  # 食べます
        *(
            Endings(
                "VERB", [stem + end for end in _POLITE] + [negative + "ない"], [plain]
            )  # 書きます
            for stem, negative, plain in zip(
                "いきぎちびみり", "わかがたばまら", "うくぐつぶむる", strict=True
            )
        ),
        Endings("VERB", ["った", "って"], ["う", "つ", "る"]),  # 使った
        Endings("VERB", ["んだ", "んで"], ["む", "ぶ", "ぬ"]),  # 読んだ
        Endings("VERB", ["いた", "いて", "いだ", "いで"], ["く", "ぐ"]),  # 書いた
        Endings("ADJ", ["く", "くて", "かった", "くない"], ["い"]),  # 高かった
        Endings("ADJ", ["な", "に", "だ", "です"]),  # 簡単な
    ),
)
