from annotating import tokens_of

SIMPLIFIED = "我们应该认真讨论这个问题，并且尽快提出解决办法。 电脑 OK"
TRADITIONAL = "我們應該認真討論這個問題，並且盡快提出解決辦法。 電腦 OK"


def test_traditional_text_is_cut_as_simplified_text_is_and_keeps_its_characters():
    simplified, traditional = tokens_of("zh", SIMPLIFIED), tokens_of("zh", TRADITIONAL)
    assert traditional.pos.tolist() == simplified.pos.tolist()
    assert {"討論\tVERB", "問題\tNOUN", "電腦\tNOUN"} <= set(traditional.words.tolist())
    assert "问题\tNOUN" in simplified.words.tolist()
