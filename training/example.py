"""One sentence as the network learns from it."""

from collections.abc import Mapping
from typing import NamedTuple

from evaldesk.reconcile.learned.roles import ANOTHER, ROLES

ALL_ROLES = (*ROLES, ANOTHER)


class Example(NamedTuple):
    """`claims` are 1 where it makes them and 0 where it does not; those that are left out are unknown.

    `subjects` and `roles` go by their tokens' places. A role's weight is how well it explains the figure.
    A `false` one makes at least one claim that has a 0, or has a figure in a role that has no weight.
    """

    features: list[list[str]]
    claims: Mapping[str, int]
    subjects: Mapping[int, Mapping[str, int]]
    roles: Mapping[int, Mapping[str, float]]
    false: bool = False
