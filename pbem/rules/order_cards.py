"""The eight order cards, and supremacy (O0)."""

from collections.abc import Collection
from typing import Annotated, Literal, get_args

from pbem.reading.fields import Word

_Card = Literal[
    "strategize",
    "mobilize",
    "conquer",
    "harvest",
    "recruit",
    "rally-support",
    "acquire-power",
    "fortify",
]
CARDS: tuple[_Card, ...] = get_args(_Card)
NUMBER: dict[str, int] = {card: number for number, card in enumerate(CARDS, 1)}
MARCHING_CARDS = ("strategize", "mobilize", "conquer")

_ALSO = {
    "strategise": "strategize",
    "mobilise": "mobilize",
    **{f"{card.replace('-', '')}*": card for card in CARDS},  # as the form marks supremacy
    **{str(number): card for card, number in NUMBER.items()},
    **{f"{number}{card.replace('-', '')}": card for card, number in NUMBER.items()},
}
Card = Annotated[_Card, Word("order card", _ALSO)]


def in_hand(played: Collection[Card]) -> list[Card]:
    return [card for card in CARDS if card not in played]


def has_supremacy(card: Card, played: Collection[Card]) -> bool:
    return all(NUMBER[card] > NUMBER[other] for other in played if other != card)


def marches_allowed(card: Card, supremacy: bool) -> int:
    """How many marches with a token the card gives."""
    return {"mobilize": 1 + supremacy, "conquer": 1}.get(card, 0)
