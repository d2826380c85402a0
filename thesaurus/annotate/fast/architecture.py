"""Whether the fast path can run a model, read from its configuration without importing spaCy."""

import json
from collections.abc import Mapping
from configparser import ConfigParser
from pathlib import Path

UNUSED = ("ner", "senter")
ATTRIBUTES = ["ORTH", "LOWER", "NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"]

_LISTENS = {"model.tok2vec.@architectures": "spacy.Tok2VecListener.v1"}
_CLASSIFIES = {"model.@architectures": "spacy.Tagger.v2", **_LISTENS}
# The settings that the fast path relies on, for each component's name and factory.
_USUAL: dict[tuple[str, str], Mapping[str, object]] = {
    ("tok2vec", "tok2vec"): {
        "model.@architectures": "spacy.Tok2Vec.v2",
        "model.embed.@architectures": "spacy.MultiHashEmbed.v2",
        "model.encode.@architectures": "spacy.MaxoutWindowEncoder.v2",
        "model.encode.window_size": 1,
        "model.encode.maxout_pieces": 3,
    },
    ("parser", "parser"): {
        "learn_tokens": False,
        "model.@architectures": "spacy.TransitionBasedParser.v2",
        "model.extra_state_tokens": False,
        "model.hidden_width": 64,
        "model.maxout_pieces": 2,
        "model.use_upper": True,
        **_LISTENS,
    },
    ("tagger", "tagger"): _CLASSIFIES,
    ("morphologizer", "morphologizer"): _CLASSIFIES,
    ("lemmatizer", "trainable_lemmatizer"): {"top_k": 1, "backoff": "orth", **_CLASSIFIES},
    ("lemmatizer", "lemmatizer"): {},
    ("attribute_ruler", "attribute_ruler"): {},
}


def unusual_component(model: Path) -> str | None:
    """The name of a component that keeps the model in this folder off the fast path, if any."""
    config = ConfigParser(interpolation=None)
    config.read(model / "config.cfg", "utf-8")

    def setting(path: str) -> str:
        section, _, key = path.rpartition(".")
        return config.get(section, key, fallback="null")

    skipped = (*UNUSED, *json.loads(setting("nlp.disabled")))
    names = [name for name in json.loads(setting("nlp.pipeline")) if name not in skipped]
    for name in dict.fromkeys(["tok2vec", "parser", *names]):
        usual = _USUAL.get((name, setting(f"components.{name}.factory").strip('"')))
        if usual is None or name not in names:
            return name
        if any(setting(f"components.{name}.{k}") != json.dumps(v) for k, v in usual.items()):
            return name
    embedded = setting("components.tok2vec.model.embed.attrs").strip("[]").split(",")
    return None if {name.strip(' "') for name in embedded} <= set(ATTRIBUTES) else "tok2vec"
