"""Bidirectional LSTMs, whose outputs are averaged. training/train.py makes the weights."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from ...scoring.statements.figures import Figure
from .tokens import Subject, Token

Array = NDArray[np.float32]
Chances = Mapping[str, float]

LAYERS = 2
HEADS = ("claims", "subjects", "roles")
_BATCH = 32


class Heard(NamedTuple):
    """How likely a sentence is to make each claim, of the run or of a subject, and each figure's roles."""

    claims: Chances
    subjects: Mapping[Subject, Chances]
    roles: Mapping[Figure, Chances]


class Network:
    def __init__(self, stored: Mapping[str, NDArray[np.generic]]) -> None:
        self.features = {str(name): at for at, name in enumerate(stored["features"])}
        self.claims, self.subjects, self.roles = ([str(name) for name in stored[key]] for key in HEADS)
        self._pools, self._turn = ThreadpoolController(), Lock()
        # Each array has a row for each member.
        arrays = {name: array.astype(np.float32) for name, array in stored.items() if array.dtype.kind == "f"}
        self._members = [dict(zip(arrays, rows, strict=True)) for rows in zip(*arrays.values(), strict=True)]

    def hear(self, sentences: Sequence[Sequence[Token]]) -> list[Heard]:
        """None of the sentences is empty."""
        order = sorted(range(len(sentences)), key=lambda at: len(sentences[at]))
        found: dict[int, Heard] = {}
        for start in range(0, len(order), _BATCH):
            places = order[start : start + _BATCH]
            # On products this small, BLAS's threads only wait for each other: eight times as long under load.
            with self._turn, self._pools.limit(limits=1, user_api="blas"):
                found.update(zip(places, self._batch([sentences[at] for at in places]), strict=True))
        return [found[at] for at in range(len(sentences))]

    def _batch(self, sentences: Sequence[Sequence[Token]]) -> Iterator[Heard]:
        lengths = np.array([len(sentence) for sentence in sentences])
        known = [
            (row, at, self.features[feature])
            for row, sentence in enumerate(sentences)
            for at, token in enumerate(sentence)
            for feature in token.features
            if feature in self.features
        ]
        features = np.array(known, dtype=np.intp).reshape(-1, 3).T
        outputs = [_forward(weights, features, lengths) for weights in self._members]
        claims, subjects, roles = (np.mean(each, axis=0) for each in zip(*outputs, strict=True))
        for row, sentence in enumerate(sentences):
            yield Heard(
                dict(zip(self.claims, claims[row].tolist(), strict=True)),
                {
                    token.subject: dict(zip(self.subjects, subjects[row, at].tolist(), strict=True))
                    for at, token in enumerate(sentence)
                    if token.subject
                },
                {
                    token.figure: dict(zip(self.roles, roles[row, at].tolist(), strict=True))
                    for at, token in enumerate(sentence)
                    if token.figure
                },
            )


@cache
def network() -> Network:
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as stored:
        return Network(dict(stored))


def _forward(
    weights: Mapping[str, Array], features: NDArray[np.intp], lengths: NDArray[np.intp]
) -> tuple[Array, Array, Array]:
    """The chances of each sentence's claims, and of each token's claims and roles."""
    steps, rows = np.arange(lengths.max()), np.arange(len(lengths))[:, None]
    real = steps < lengths[:, None]
    # Each sentence backwards, with its padding still at the end.
    backwards = np.where(real, lengths[:, None] - 1 - steps, steps)
    states = np.zeros((*real.shape, weights["embedding"].shape[1]), np.float32)
    np.add.at(states, (features[0], features[1]), weights["embedding"][features[2]])
    for layer in range(LAYERS):
        ahead = _lstm(states, weights, f"{layer}")
        behind = _lstm(states[rows, backwards], weights, f"{layer}_reverse")[rows, backwards]
        states = np.concatenate([ahead, behind], axis=2)
    pooled = np.where(real[:, :, None], states, -1).max(axis=1)
    claims = _sigmoid(pooled @ weights["claims_weight"].T + weights["claims_bias"])
    subjects = _sigmoid(states @ weights["subjects_weight"].T + weights["subjects_bias"])
    scores = states @ weights["roles_weight"].T + weights["roles_bias"]
    odds = np.exp(scores - scores.max(axis=2, keepdims=True))
    return claims, subjects, odds / odds.sum(axis=2, keepdims=True)


def _lstm(inputs: Array, weights: Mapping[str, Array], layer: str) -> Array:
    """With PyTorch's names, and its order of gates."""
    bias = weights[f"bias_ih_l{layer}"] + weights[f"bias_hh_l{layer}"]
    driven, recurrent = inputs @ weights[f"weight_ih_l{layer}"].T + bias, weights[f"weight_hh_l{layer}"].T
    size = len(recurrent)
    hidden = cell = np.zeros((len(inputs), size), np.float32)
    found = []
    for step in range(inputs.shape[1]):
        gates = driven[:, step] + hidden @ recurrent
        opened = _sigmoid(gates)
        cell = opened[:, size : 2 * size] * cell + opened[:, :size] * np.tanh(gates[:, 2 * size : 3 * size])
        hidden = opened[:, 3 * size :] * np.tanh(cell)
        found.append(hidden)
    return np.stack(found, axis=1)


def _sigmoid(values: Array) -> Array:
    """By tanh, which cannot overflow."""
    found: Array = (1 + np.tanh(values / 2)) / 2
    return found
