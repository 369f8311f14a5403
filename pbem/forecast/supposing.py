"""Finds what a thing rests on, when it happens on some branches and not on others."""

from collections.abc import Iterable, Sequence

from pbem.forecast.rehearsal import Branch
from pbem.text.premises import Premise


def grounds(
    candidates: Iterable[Premise], branches: Sequence[Branch], happens: Sequence[bool]
) -> Premise | None:
    """The first premise that is enough to make it happen. If none is, it rests on chance.

    What happens on every branch rests on nothing.
    """
    if all(happens):
        return None
    others = [branch for branch, does in zip(branches, happens, strict=True) if not does]
    enough = (p for p in candidates if all(p not in branch.premises for branch in others))
    return next(enough, Premise())
