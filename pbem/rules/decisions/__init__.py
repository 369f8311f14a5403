"""Every choice that the rules give, with its legal options. A battle's are in `rules.battle`."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import ClassVar, Generic, Self, TypeVar

T = TypeVar("T")


@dataclass(eq=False)
class Decision(Generic[T]):
    """The answer is one of the options. None among them means that the player may decline."""

    player: str
    options: Sequence[T]
    area: str = ""
    about: str = ""
    """The hero or card in question, if there is one."""

    rule: ClassVar[str]
    routine: ClassVar[bool] = False
    """The default changes nothing, so it is not worth reporting."""

    def allows(self, answer: T) -> bool:
        return answer in self.options

    def narrowed(self, options: Sequence[T]) -> Self:
        decision = copy(self)
        decision.options = options
        return decision

    def words(self, option: T) -> list[str]:
        """The option as the ids that it is made of, for the record."""
        if option is None:
            return []
        return list(map(str, option)) if isinstance(option, tuple) else [str(option)]
