"""What a report tells its reader of the table rather than the board. The engine never sees it."""

from typing import Literal, TypedDict

Topic = Literal["welcome", "sent-ahead", "old-orders", "seat-at-risk", "away", "letter"]


class Bulletin(TypedDict):
    topic: Topic
    text: str
    details: list[str]


def bulletin(topic: Topic, text: str, *details: str) -> Bulletin:
    return Bulletin(topic=topic, text=text, details=[*details])
