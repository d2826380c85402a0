"""From a BERT model as Hugging Face stores it to an 8-bit one for CTranslate2.

CTranslate2's own converter needs torch, and several times the model's size in memory.
"""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from ctranslate2 import specs
from safetensors import safe_open

_ROWS_AT_ONCE = 20_000


def convert(source: Path, target: Path) -> None:
    """Write the model in the folder `source`, with its tokenizer, into the folder `target`."""
    config = json.loads((source / "config.json").read_text("utf-8"))
    weights = _Weights(source / "model.safetensors")
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=specs.EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.position_encodings.encodings = weights.read("embeddings.position_embeddings.weight")
    weights.fill_matrix(encoder.embeddings[0], "embeddings.word_embeddings")
    weights.fill_matrix(encoder.embeddings[1], "embeddings.token_type_embeddings")
    weights.fill_norm(encoder.layernorm_embedding, "embeddings.LayerNorm")
    for number, layer in enumerate(encoder.layer):
        name, attention = f"encoder.layer.{number}", layer.self_attention
        projections = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        weights.fill_linear(attention.linear[0], *projections)
        weights.fill_linear(attention.linear[1], f"{name}.attention.output.dense")
        weights.fill_norm(attention.layer_norm, f"{name}.attention.output.LayerNorm")
        weights.fill_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        weights.fill_linear(layer.ffn.linear_1, f"{name}.output.dense")
        weights.fill_norm(layer.ffn.layer_norm, f"{name}.output.LayerNorm")
    model = specs.TransformerEncoderModelSpec(encoder, pooling_layer=True)
    weights.fill_linear(model.pooler_dense, "pooler.dense")
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    # The model is given token ids, so it need not load half a million names.
    model.register_vocabulary([""] * config["vocab_size"])
    model.validate()
    model.register_vocabulary([model.config.unk_token])
    model.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")
    if "cls.predictions.bias" in weights.names:  # the head of a masked language model
        head, name = SimpleNamespace(), "cls.predictions.transform"
        weights.fill_matrix(head, "embeddings.word_embeddings")
        weights.fill_norm(head, f"{name}.LayerNorm")
        head.dense, head.dense_bias = (
            weights.read(f"{name}.dense.{k}") for k in ("weight", "bias")
        )
        np.savez(target / "head.npz", bias=weights.read("cls.predictions.bias"), **vars(head))


class _Weights:
    """Maps the file anew for each read, so that the pages already read do not stay in memory."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with safe_open(path, "numpy") as tensors:
            stored = tensors.keys()
        self.names = {
            name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): name
            for name in stored
        }

    def read(self, name: str, rows: slice = slice(None)) -> np.ndarray:
        with safe_open(self._path, "numpy") as tensors:
            return tensors.get_slice(self.names[name])[rows].astype(np.float32)

    def fill_matrix(self, spec: Any, *names: str) -> None:
        """Stack the named matrices, each row scaled to fill a signed byte."""
        blocks, scales = [], []
        for name in (f"{name}.weight" for name in names):
            with safe_open(self._path, "numpy") as tensors:
                height = tensors.get_slice(self.names[name]).get_shape()[0]
            for first in range(0, height, _ROWS_AT_ONCE):
                block = self.read(name, slice(first, min(first + _ROWS_AT_ONCE, height)))
                scales.append(127 / np.abs(block).max(axis=1).clip(1e-30))
                blocks.append(np.rint(block * scales[-1][:, None]).astype(np.int8))
        spec.weight, spec.weight_scale = np.concatenate(blocks), np.concatenate(scales)

    def fill_linear(self, spec: Any, *names: str) -> None:
        self.fill_matrix(spec, *names)
        spec.bias = np.concatenate([self.read(f"{name}.bias") for name in names])

    def fill_norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self.read(f"{name}.weight"), self.read(f"{name}.bias")
