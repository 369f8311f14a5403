"""Every choice that the rules give, with its legal options. A battle's are in `rules.battle`."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import ClassVar, Generic, Self, TypeVar

from pbem.rules.names import hyphenated
from pbem.rules.words import Kind, Word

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
    kinds: ClassVar[tuple[Kind, ...]]
    """Of the option; or of each of its parts, if it is a tuple."""
    about_kind: ClassVar[Kind] = "heroes"
    routine: ClassVar[bool] = False
    """The default changes nothing, so it is not worth reporting."""

    @property
    def question(self) -> str:
        return hyphenated(type(self).__name__)

    @property
    def subject(self) -> Word:
        return Word(self.about_kind, self.about)

    def allows(self, answer: T) -> bool:
        return answer in self.options

    def narrowed(self, options: Sequence[T]) -> Self:
        decision = copy(self)
        decision.options = options
        return decision

    def words(self, option: T) -> list[Word]:
        """The option as the ids that it is made of, for the report and for preferences."""
        if option is None:
            return []
        parts = option if isinstance(option, tuple) else (option,)
        return [Word(*pair) for pair in zip(self.kinds, parts, strict=True)]

    def record(self, option: T) -> list[str]:
        """The option as it is stored for a replay. No two options may have the same."""
        return [*self.words(option)]
