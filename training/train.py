"""Train the reconciler's learned reader, and write reconcile/learned/weights.npz. It needs PyTorch.

Usage: python training/train.py
"""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import corpus
import numpy as np
import torch
from samples import ALL_ROLES, WORDINGS, Example, examples
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, dropout, logsigmoid

from evaldesk.reconcile.learned.claims import CLAIMS
from evaldesk.reconcile.learned.network import LAYERS
from evaldesk.reconcile.learned.tokens import Token

WEIGHTS = Path(__file__).parents[1] / "reconcile" / "learned" / "weights.npz"
MEMBERS, WIDTH, HIDDEN = 2, 64, 112
EPOCHS, BATCH, RATE, DROPOUT = 18, 64, 6e-3, 0.15
# The shares of sentences that are joined to another, and of words that are hidden as if never met.
JOINED, HIDDEN_WORDS = 0.05, 0.03
# A false wording can be false in a way that has no label.
UNEXPLAINED = 0.02

_JOINTS = ([";"], [",", "and"], [",", "but"], ["and"], [",", "while"], [",", "although"], ["—"])


class Reader(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.embedding = nn.EmbeddingBag(features, WIDTH, mode="sum")
        self.lstm = nn.LSTM(WIDTH, HIDDEN, LAYERS, batch_first=True, dropout=DROPOUT, bidirectional=True)
        self.claims, self.roles = nn.Linear(2 * HIDDEN, len(CLAIMS)), nn.Linear(2 * HIDDEN, len(ALL_ROLES))
        nn.init.normal_(self.embedding.weight, std=0.15)
        nn.init.constant_(self.claims.bias, -4)

    def forward(self, sentences: Sequence[Sequence[Sequence[int]]]) -> tuple[Tensor, Tensor]:
        """The sentences are of one length."""
        bags = [token for sentence in sentences for token in sentence]
        starts = np.cumsum([0, *map(len, bags[:-1])])
        flat = torch.tensor([feature for bag in bags for feature in bag], dtype=torch.long)
        words = self.embedding(flat, torch.from_numpy(starts)).view(len(sentences), -1, WIDTH)
        states, _ = self.lstm(dropout(words, DROPOUT, self.training))
        pooled = dropout(states.max(dim=1).values, DROPOUT, self.training)
        return self.claims(pooled), self.roles(dropout(states, DROPOUT, self.training))


def loss(claims: Tensor, roles: Tensor, batch: Sequence[Example]) -> Tensor:
    marked = torch.tensor([[key in each.claims for key in CLAIMS] for each in batch], dtype=torch.float)
    allowed = np.ones(roles.shape, bool)
    for row, each in enumerate(batch):
        for at, keys in each.roles.items():
            allowed[row, at] = [key in keys for key in ALL_ROLES]
    # Each is the logarithm of a chance.
    roles_fit = roles.log_softmax(2).masked_fill(torch.from_numpy(~allowed), -1e4).logsumexp(2).sum(1)
    as_labelled = roles_fit - binary_cross_entropy_with_logits(claims, marked, reduction="none").sum(1)
    true = roles_fit + (logsigmoid(-claims) * marked).sum(1)
    false = torch.log(1 + UNEXPLAINED - true.exp())
    kinds = torch.tensor([(None, True, False).index(each.true) for each in batch])
    return -torch.stack([as_labelled, true, false], 1).gather(1, kinds[:, None]).sum() / BATCH


def batches(groups: Sequence[Sequence[Example]], rng: random.Random) -> Iterator[list[Example]]:
    drawn = [rng.choice(group) for group in groups]
    short = [e for e in drawn if e.true is None and len(e.features) < 18 and e.features[-1][0] != "?"]
    drawn += [joined(*rng.sample(short, 2), rng) for _ in range(int(JOINED * len(drawn)))]
    rng.shuffle(drawn)
    by_length: dict[int, list[Example]] = {}
    for each in drawn:
        by_length.setdefault(len(each.features), []).append(each)
    found = [same[at : at + BATCH] for same in by_length.values() for at in range(0, len(same), BATCH)]
    yield from rng.sample(found, len(found))


def joined(first: Example, second: Example, rng: random.Random) -> Example:
    lead = [*first.features, *(Token(word).features for word in rng.choice(_JOINTS))]
    roles = {**first.roles, **{len(lead) + at: keys for at, keys in second.roles.items()}}
    return Example([*lead, *second.features], {*first.claims, *second.claims}, roles)


def encoded(each: Example, index: Mapping[str, int], rng: random.Random) -> list[list[int]]:
    """A hidden word keeps its tags, and half of the time its stem."""
    found = []
    for features in each.features:
        hidden = features[0].isalpha() and rng.random() < 2 * HIDDEN_WORDS
        found.append([index[f] for f in features[rng.choice((1, 2)) if hidden else 0 :] if f in index])
    return found


def member(groups: Sequence[Sequence[Example]], features: Sequence[str], seed: int) -> dict[str, np.ndarray]:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    rng, index = random.Random(seed), {name: at for at, name in enumerate(features)}
    reader = Reader(len(features))
    optimizer = torch.optim.AdamW(reader.parameters(), RATE, weight_decay=0.05, fused=True)
    for epoch in range(EPOCHS):
        total, found = 0.0, list(batches(groups, rng))
        for step, batch in enumerate(found, 1):
            done = (epoch + step / len(found)) / EPOCHS
            optimizer.param_groups[0]["lr"] = RATE * min(done / 0.03, 1 - done)
            lost = loss(*reader([encoded(each, index, rng) for each in batch]), batch)
            optimizer.zero_grad()
            lost.backward()
            nn.utils.clip_grad_norm_(reader.parameters(), 2)
            optimizer.step()
            total += lost.item()
        print(f"Member {seed}, epoch {epoch + 1}: loss {total / len(found):.3f}", flush=True)
    names = {
        key: key.removeprefix("lstm.").replace("embedding.weight", "embedding") for key in reader.state_dict()
    }
    return {names[key].replace(".", "_"): value.numpy() for key, value in reader.state_dict().items()}


def trained(groups: Sequence[Sequence[Example]]) -> dict[str, np.ndarray]:
    seen = Counter(
        f for group in groups for f in {f for each in group for token in each.features for f in token}
    )
    features = sorted(feature for feature, count in seen.items() if count > 1)
    print(f"{len(groups)} sentences, {len(features)} features", flush=True)
    with ProcessPoolExecutor() as pool:
        members = list(pool.map(partial(member, groups, features), range(MEMBERS)))
    weights = {key: np.stack([each[key] for each in members]).astype(np.float16) for key in members[0]}
    return weights | {
        "features": np.array(features),
        "claims": np.array([*CLAIMS]),
        "roles": np.array(ALL_ROLES),
    }


def main() -> None:
    with ProcessPoolExecutor() as pool:
        groups = [group for found in pool.map(examples, [*corpus.FILES, *WORDINGS]) for group in found]
    np.savez_compressed(WEIGHTS, **trained(groups))


if __name__ == "__main__":
    main()
