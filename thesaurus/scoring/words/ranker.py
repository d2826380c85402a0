"""A small network, held as plain data, that gives the chance that a pair is synonymous."""

import json
import warnings
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit

from thesaurus.scoring.words.features import VERSION

SHIPPED = Path(__file__).with_name("ranker.json")
MEMBERS, UNITS = 4, 48  # several small networks, averaged, vary less than one large one
_ARRAYS = ("low", "high", "mean", "scale", "hidden", "hidden_bias", "output", "output_bias")


def fingerprint(lang: str, word: str, pos: str) -> int:
    """Lets an evaluation notice words that the weights were fitted on, without listing them."""
    return zlib.crc32(f"{lang}\t{word}\t{pos}".encode())


def is_stale(tuned: Mapping[str, Any] | None) -> bool:
    """Whether these are weights for the features of another version."""
    return tuned is not None and tuned.get("version") != VERSION


@dataclass(frozen=True)
class Ranker:
    features: list[str]
    # Features are clipped to the range seen in fitting, as a network extrapolates badly.
    low: np.ndarray
    high: np.ndarray
    mean: np.ndarray
    scale: np.ndarray
    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray
    fitted_on: list[int]

    @staticmethod
    def load(tuned: Mapping[str, Any] | None = None) -> "Ranker":
        """The tuned weights, if they were made for today's features, or else the shipped ones."""
        data = tuned if tuned and not is_stale(tuned) else json.loads(SHIPPED.read_text("utf-8"))
        arrays = {name: np.array(data[name], np.float32) for name in _ARRAYS}
        return Ranker(data["features"], fitted_on=data["fitted_on"], **arrays)

    def dump(self) -> dict[str, Any]:
        arrays = {name: getattr(self, name).astype(float).round(4).tolist() for name in _ARRAYS}
        return {
            "version": VERSION,
            "features": self.features,
            **arrays,
            "fitted_on": self.fitted_on,
        }

    def _inputs(self, features: Mapping[str, np.ndarray]) -> np.ndarray:
        absent = np.zeros(len(next(iter(features.values()))), np.float32)
        inputs = np.stack([features.get(n, absent) for n in self.features], dtype=np.float32).T
        inputs.clip(self.low, self.high, out=inputs)
        inputs -= self.mean
        inputs /= self.scale
        return inputs

    def __call__(self, features: Mapping[str, np.ndarray]) -> np.ndarray:
        """The chance for each pair."""
        return expit(self.log_odds(features))

    def log_odds(self, features: Mapping[str, np.ndarray]) -> np.ndarray:
        """A feature that is not given counts as 0."""
        return self._forward(self._inputs(features))

    def _forward(self, inputs: np.ndarray) -> np.ndarray:
        hidden = inputs @ self.hidden
        hidden += self.hidden_bias
        return np.maximum(hidden, 0, out=hidden) @ self.output + self.output_bias

    @staticmethod
    def fit(features: Mapping[str, np.ndarray], right: np.ndarray) -> "Ranker":
        table = np.stack(list(features.values()), dtype=np.float32)
        low, high = np.quantile(table, (0.0005, 0.9995), axis=1).astype(np.float32)
        empty = np.empty(0)
        ranker = Ranker(
            list(features), low, high, table.mean(axis=1), table.std(axis=1) + np.float32(0.01),
            empty, empty, empty, empty, [],
        )  # fmt: skip
        inputs = np.ascontiguousarray(ranker._inputs(features))
        members = [_network(UNITS, seed, 0.002) for seed in range(MEMBERS)]
        for member in members:
            _train(member, inputs, right, epochs=6)
            _train(_slowed(member), inputs, right, epochs=2)
        return replace(
            ranker,
            hidden=np.hstack([member.coefs_[0] for member in members]),
            hidden_bias=np.hstack([member.intercepts_[0] for member in members]),
            output=np.vstack([member.coefs_[1] for member in members])[:, 0] / MEMBERS,
            output_bias=np.mean([member.intercepts_[1] for member in members], axis=0),
        )

    def refit(self, features: Mapping[str, np.ndarray], right: np.ndarray) -> "Ranker":
        """Go on from these weights, so that a small gold list adjusts them and cannot ruin them."""
        inputs = np.ascontiguousarray(self._inputs(features))
        network = _network(len(self.output), 0, 0.0003)
        _train(network, inputs[:1], right[:1], epochs=1)  # makes the arrays that are filled next
        start = self.hidden, self.output[:, None], self.hidden_bias, self.output_bias
        for weights, values in zip(network.coefs_ + network.intercepts_, start, strict=True):
            weights[:] = values
        _train(network, inputs, right, epochs=max(6, 50_000 // len(right)))
        (hidden, output), (hidden_bias, _) = network.coefs_, network.intercepts_
        tuned = replace(self, hidden=hidden, hidden_bias=hidden_bias, output=output[:, 0])
        # A short list misses most right answers, and would lower every score. So it changes the
        # order alone: as many pairs as before reach each score.
        before, after = (np.sort(ranker._forward(inputs)) for ranker in (self, tuned))
        best = slice(-max((before > -2).sum(), 2), None)
        slope, shift = np.polyfit(after[best], before[best], 1)
        return replace(
            tuned, output=tuned.output * slope, output_bias=self.output_bias * slope + shift
        )


def _network(units: int, seed: int, rate: float) -> Any:
    from sklearn.neural_network import MLPClassifier

    random = np.random.RandomState(seed)  # a plain seed would shuffle each epoch the same way
    return MLPClassifier(
        (units,), alpha=0.2, batch_size=512, learning_rate_init=rate, random_state=random
    )


def _slowed(network: Any) -> Any:
    """Large batches at the end settle the weights, and with them the calibration."""
    return network.set_params(batch_size=8192)


def _train(network: Any, inputs: np.ndarray, right: np.ndarray, epochs: int) -> None:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Got `batch_size`")  # a list smaller than one batch
        for _ in range(epochs):
            network.partial_fit(inputs, right, classes=[False, True])
