"""General knowledge in small: dictd files, a wordnet and a BERT-shaped model, written by tests."""

import gzip
import json
import string
from base64 import b64encode

import numpy as np
from safetensors.numpy import save_file

WIKDICT = """Source(s): Automatic creation of this bilingual dictionary by WikDict

Availability:

    Licensed under the Creative Commons Attribution-ShareAlike 3.0 Unported
  license

Publication date: 2022-11-18.
"""
WIDTH, HEADS, LAYERS = 32, 4, 2


def write_dictd(folder, name, entries, info=WIKDICT):
    about = {"00databaseinfo": info, "00databaseshort": f"Test {name}\n"}
    keyed = [*about.items(), *((entry.split()[0].lower(), entry + "\n") for entry in entries)]
    body, lines = b"", []
    for key, text in keyed:
        numbers = (b64encode(n.to_bytes(3)).decode() for n in (len(body), len(text.encode())))
        lines.append("\t".join([key, *(n.lstrip("A") or "A" for n in numbers)]) + "\n")
        body += text.encode()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.dict.dz").write_bytes(gzip.compress(body))
    (folder / f"{name}.index").write_text("".join(sorted(lines)), "utf-8")
    return folder / f"{name}.index"


def write_wordnet(path, synsets, relations=(), antonyms=(), lang="en"):
    """`synsets` maps ids such as "v1" to words. An antonym is two senses, such as "v1-lend"."""
    entries = [
        f'<LexicalEntry><Lemma writtenForm="{word}" partOfSpeech="{synset[0]}"/>'
        f'<Sense id="{synset}-{word}" synset="{synset}">'
        + "".join(
            f'<SenseRelation relType="antonym" target="{other}"/>'
            for one, other in antonyms
            if one == f"{synset}-{word}"
        )
        + "</Sense></LexicalEntry>"
        for synset, words in synsets.items()
        for word in words
    ]
    for synset in synsets:
        own = (
            f'<SynsetRelation relType="{r}" target="{b}"/>' for a, r, b in relations if a == synset
        )
        entries.append(f'<Synset id="{synset}">{"".join(own)}</Synset>')
    path.write_text(
        f'<?xml version="1.0"?>\n<LexicalResource><Lexicon language="{lang}" label="Test Wordnet" '
        'version="1" url="https://example.org" license="https://creativecommons.org/licenses/by/4.0/">'
        f"{''.join(entries)}</Lexicon></LexicalResource>",
        "utf-8",
    )
    return path


def write_bert(folder, seed=0):
    """A model of random weights that reads letter by letter. Returns the weights."""
    letters = [*string.ascii_letters, *"äöüÄÖÜß"]
    names = ["[UNK]", "[CLS]", "[SEP]", *letters, *(f"##{letter}" for letter in letters)]
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {name: i for i, name in enumerate(names)},
        },
    }
    config = {"num_hidden_layers": LAYERS, "num_attention_heads": HEADS}
    config |= {"layer_norm_eps": 1e-12, "vocab_size": len(names)}
    random, weights = np.random.default_rng(seed), {}
    for name, rows in ("word", len(names)), ("position", 512), ("token_type", 2):
        weights[f"embeddings.{name}_embeddings.weight"] = random.normal(size=(rows, WIDTH))
    linear = ["attention.self.query", "attention.self.key", "attention.self.value"]
    linear += ["attention.output.dense", "intermediate.dense", "output.dense"]
    layers = [f"encoder.layer.{n}." for n in range(LAYERS)]
    for name in ["pooler.dense", *(layer + part for layer in layers for part in linear)]:
        weights[f"{name}.weight"] = random.normal(0, WIDTH**-0.5, (WIDTH, WIDTH))
        weights[f"{name}.bias"] = random.normal(0, 0.1, WIDTH)
    for name in ["embeddings", *(a + b for a in layers for b in ("attention.output", "output"))]:
        weights[f"{name}.LayerNorm.weight"] = random.normal(1, 0.1, WIDTH)
        weights[f"{name}.LayerNorm.bias"] = random.normal(0, 0.1, WIDTH)
    folder.mkdir(parents=True, exist_ok=True)
    save_file({k: v.astype(np.float32) for k, v in weights.items()}, folder / "model.safetensors")
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer), "utf-8")
    (folder / "config.json").write_text(json.dumps(config), "utf-8")
    return weights
