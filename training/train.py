"""Train the reconciler's learned reader, and write reconcile/learned/weights.npz. It needs PyTorch.

Usage: python training/train.py [--more]

--more goes on from the present weights, for fewer epochs. It needs the same claims and roles as they have.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import repeat
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "bench"))

import corpus
import numpy as np
import reconciler
import torch
from example import ALL_ROLES, Example
from labelled import of_lines
from torch import Tensor, nn
from torch.nn.functional import dropout, logsigmoid
from unlabelled import of_replies, of_wordings

from evaldesk.reconcile.learned.claims import CLAIMS
from evaldesk.reconcile.learned.network import LAYERS
from evaldesk.reconcile.learned.subjects import SUBJECT_CLAIMS
from evaldesk.reconcile.learned.tokens import Token

WEIGHTS = Path(__file__).parents[1] / "reconcile" / "learned" / "weights.npz"
BENCH = Path(reconciler.__file__).parent
FILES = [*sorted(BENCH.glob("*/tuned_*")), *corpus.FILES]
MEMBERS, WIDTH, HIDDEN = 2, 64, 128
EPOCHS, BATCH, DROPOUT, DECAY = 27, 128, 0.18, 0.04
# With --more: the epochs, and the share of the rates.
MORE_EPOCHS, MORE_RATE = 6, 0.35
# A sentence of a whole reply is drawn this often in an epoch.
REPLY_WEIGHT = 2
# Muon trains the LSTM's matrices, and AdamW the rest.
MUON_RATE, ADAM_RATE = 0.007, 0.012
# The shares of sentences that are joined to another, and of words that are hidden as if never met.
JOINED, HIDDEN_WORDS = 0.1, 0.03
# A false wording can be false in a way that has no label.
UNEXPLAINED = 0.02

_HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
_JOINTS = ([";"], [",", "and"], [",", "but"], ["and"], [",", "while"], [",", "although"], ["—"])


class Reader(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(features, WIDTH, mode="sum")
        self.lstm = nn.LSTM(WIDTH, HIDDEN, LAYERS, batch_first=True, dropout=DROPOUT, bidirectional=True)
        self.claims, self.roles = nn.Linear(2 * HIDDEN, len(CLAIMS)), nn.Linear(2 * HIDDEN, len(ALL_ROLES))
        self.subjects = nn.Linear(2 * HIDDEN, len(SUBJECT_CLAIMS))
        nn.init.constant_(self.subjects.bias, -3)
        nn.init.normal_(self.embedding.weight, std=0.15)
        nn.init.constant_(self.claims.bias, -4)

    def forward(self, sentences: Sequence[Sequence[Sequence[int]]]) -> tuple[Tensor, Tensor, Tensor]:
        """The sentences are of one length."""
        bags = [token for sentence in sentences for token in sentence]
        starts = np.cumsum([0, *map(len, bags[:-1])])
        flat = torch.tensor([feature for bag in bags for feature in bag], dtype=torch.long)
        words = self.embedding(flat, torch.from_numpy(starts)).view(len(sentences), -1, WIDTH)
        with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
            states = self.lstm(dropout(words, DROPOUT, self.training))[0].float()
        pooled = dropout(states.max(dim=1).values, DROPOUT, self.training)
        states = dropout(states, DROPOUT, self.training)
        return self.claims(pooled), self.subjects(states), self.roles(states)


def loss(claims: Tensor, subjects: Tensor, roles: Tensor, batch: Sequence[Example]) -> Tensor:
    """Each `fit` is the logarithm of a chance, for each sentence."""
    fit = _fit(claims, [each.claims for each in batch], CLAIMS)
    if marked := [(row, *item) for row, each in enumerate(batch) for item in each.subjects.items()]:
        rows, places, labels = zip(*marked, strict=True)
        fit = fit.index_add(0, torch.tensor(rows), _fit(subjects[rows, places], labels, SUBJECT_CLAIMS))
    if marked := [(row, *item) for row, each in enumerate(batch) for item in each.roles.items()]:
        rows, places, labels = zip(*marked, strict=True)
        weighted = roles[rows, places].log_softmax(1) + _table(labels, ALL_ROLES, 1e-30).log()
        fit = fit.index_add(0, torch.tensor(rows), weighted.logsumexp(1))
    false = torch.tensor([each.false for each in batch])
    return -torch.where(false, torch.log(1 + UNEXPLAINED - fit.exp()), fit).sum() / BATCH


def _fit(scores: Tensor, labels: Sequence[Mapping[str, int]], keys: Iterable[str]) -> Tensor:
    table = _table(labels, keys, -1)
    return (logsigmoid(scores * (2 * table - 1)) * (table >= 0)).sum(1)


def _table(rows: Sequence[Mapping[str, float]], keys: Iterable[str], missing: float) -> Tensor:
    found = [list(map(row.get, keys, repeat(missing))) for row in rows]
    return torch.from_numpy(np.array(found, np.float32))


def batches(groups: Sequence[Sequence[Example]], rng: random.Random) -> Iterator[list[Example]]:
    drawn = [rng.choice(group) for group in groups]
    short: dict[str, list[Example]] = {}
    for each in drawn:
        if 1 in each.claims.values() and len(each.features) < 18 and each.features[-1][0] != "?":
            short.setdefault(each.features[0][0], []).append(each)
    for same in short.values():
        drawn += [joined(*rng.sample(same, 2), rng) for _ in range(int(JOINED * len(same)))]
    rng.shuffle(drawn)
    by_length: dict[int, list[Example]] = {}
    for each in drawn:
        by_length.setdefault(len(each.features), []).append(each)
    found = [same[at : at + BATCH] for same in by_length.values() for at in range(0, len(same), BATCH)]
    yield from rng.sample(found, len(found))


def joined(first: Example, second: Example, rng: random.Random) -> Example:
    """They have the same place."""
    lead = [*first.features, *(Token(word).features for word in rng.choice(_JOINTS))]
    claims = {key: max(made, second.claims.get(key, 0)) for key, made in first.claims.items()}
    subjects, roles = (
        {**own, **{len(lead) + at - 1: labels for at, labels in other.items() if at}}
        for own, other in ((first.subjects, second.subjects), (first.roles, second.roles))
    )
    return Example([*lead, *second.features[1:]], claims, subjects, roles)


def encoded(each: Example, index: Mapping[str, int], rng: random.Random) -> list[list[int]]:
    """A hidden word keeps its tags, and half of the time its stem."""
    found = []
    for features in each.features:
        hidden = features[0].isalpha() and rng.random() < 2 * HIDDEN_WORDS
        found.append([index[f] for f in features[rng.choice((1, 2)) if hidden else 0 :] if f in index])
    return found


def optimizers(reader: Reader) -> dict[torch.optim.Optimizer, float]:
    """Each with its highest rate."""
    named = dict(reader.named_parameters())
    matrices = [named.pop(name) for name in list(named) if name.startswith("lstm.weight")]
    muon = torch.optim.Muon(matrices, weight_decay=DECAY, ns_steps=4, adjust_lr_fn="match_rms_adamw")
    return {muon: MUON_RATE, torch.optim.AdamW(named.values(), weight_decay=DECAY, fused=True): ADAM_RATE}


def stored_name(key: str) -> str:
    return key.removeprefix("lstm.").replace("embedding.weight", "embedding").replace(".", "_")


def resume(reader: Reader, index: Mapping[str, int], seed: int) -> None:
    """A new feature starts at zero, which is what an unknown one adds."""
    with np.load(WEIGHTS) as stored:
        state = {key: stored[stored_name(key)][seed] for key in reader.state_dict()}
        embedding = np.zeros((len(index), WIDTH), np.float32)
        for name, row in zip(stored["features"], state["embedding.weight"], strict=True):
            if name in index:
                embedding[index[name]] = row
    state["embedding.weight"] = embedding
    reader.load_state_dict({key: torch.from_numpy(value) for key, value in state.items()})


def member(
    groups: Sequence[Sequence[Example]], features: Sequence[str], more: bool, seed: int
) -> dict[str, np.ndarray]:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    rng, index = random.Random(seed), {name: at for at, name in enumerate(features)}
    reader = Reader(len(features))
    if more:
        resume(reader, index, seed)
    rates, (epochs, share) = optimizers(reader), (MORE_EPOCHS, MORE_RATE) if more else (EPOCHS, 1)
    for epoch in range(epochs):
        total, found = 0.0, list(batches(groups, rng))
        for step, batch in enumerate(found, 1):
            done = (epoch + step / len(found)) / epochs
            lost = loss(*reader([encoded(each, index, rng) for each in batch]), batch)
            reader.zero_grad()
            lost.backward()
            nn.utils.clip_grad_norm_(reader.parameters(), 2)
            for optimizer, rate in rates.items():
                optimizer.param_groups[0]["lr"] = share * rate * min(done / 0.02, 1 - done)
                optimizer.step()
            total += lost.item()
        print(f"Member {seed}, epoch {epoch + 1}: loss {total / len(found):.3f}", flush=True)
    return {stored_name(key): value.numpy() for key, value in reader.state_dict().items()}


def trained(groups: Sequence[Sequence[Example]], more: bool) -> dict[str, np.ndarray]:
    seen = Counter(
        f for group in groups for f in {f for each in group for token in each.features for f in token}
    )
    features = sorted(feature for feature, count in seen.items() if count > 1)
    print(f"{len(groups)} sentences, {len(features)} features", flush=True)
    with ProcessPoolExecutor() as pool:
        members = list(pool.map(partial(member, groups, features, more), range(MEMBERS)))
    weights = {key: np.stack([each[key] for each in members]).astype(np.float16) for key in members[0]}
    return weights | {
        "features": np.array(features),
        "claims": np.array([*CLAIMS]),
        "subjects": np.array([*SUBJECT_CLAIMS]),
        "roles": np.array(ALL_ROLES),
    }


@cache
def _runs() -> list:
    return list(reconciler.cases())


def examples(path: Path) -> list[list[Example]]:
    """For each sentence of a file, one or more ways of filling it in."""
    if path.suffix == ".txt":
        return of_lines(path, [(brief, fields) for brief, _, fields, _ in _runs()])
    return list(of_wordings(path, _runs())) if path.suffix == ".toml" else [*of_replies(path)] * REPLY_WEIGHT


def main() -> None:
    with ProcessPoolExecutor() as pool:
        groups = [group for found in pool.map(examples, FILES) for group in found]
    np.savez_compressed(WEIGHTS, **trained(groups, "--more" in sys.argv))


if __name__ == "__main__":
    main()
