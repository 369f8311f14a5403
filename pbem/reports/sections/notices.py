"""Corrections and changes of seat, which head a report."""

from collections.abc import Iterator
from typing import Any

from pbem.reading.spelling import series
from pbem.reports.sections.review import Remark
from pbem.rules.events import Fact, campaign
from pbem.text.voice import Voice
from pbem.text.words import spaced

_UNSAID = ("areas", "players", "heroes")


def notices(voice: Voice, facts: list[Fact]) -> Iterator[Remark]:
    for fact in facts:
        match fact:
            case campaign.RolledBack(to, latest, reshuffled, returning, reason):
                goal = f"turn {to}" if to else "its start"
                gone = f", withdrawing everything up to turn {latest}" * (latest > to)
                cards = "Every deck was reshuffled." if reshuffled else "No deck was reshuffled."
                back = f" The resignation of {series(returning)} is withdrawn." * bool(returning)
                yield Remark(
                    f"The moderator rolled the game back to {goal}{gone}. {cards}{back} "
                    f"Reason: {reason}"
                )
            case campaign.Amended(changes, stacked, reason):
                unseen = " Nothing that the public can see has changed." * (not changes)
                unseen += f" The order of a deck was set: {series(stacked)}." * bool(stacked)
                text = f"The moderator amended the position.{unseen} Reason: {reason}"
                yield Remark(text, details=tuple(_change(voice, *change) for change in changes))
            case campaign.AmendedInSecret(player, changes):
                text = f"Of that amendment, only {voice.who(player)} could see this:"
                yield Remark(text, details=tuple(_change(voice, *change) for change in changes))
            case campaign.SeatChanged(player, to_bot, reason):
                holder = "a general" if to_bot else "a person, with a new key"
                yield Remark(f"The moderator handed {player}'s seat to {holder}. Reason: {reason}")
            case campaign.Resigned(player):
                yield Remark(f"{player} has resigned, and a general plays that seat.")


def _change(voice: Voice, path: list[str], before: Any, after: Any) -> str:
    steps = path[1:] if path[0] in _UNSAID else path
    where = ", ".join(_word(voice, step) for step in steps)
    return voice.opening(f"{where}: was {_value(voice, before)}, now {_value(voice, after)}.")


def _word(voice: Voice, word: str) -> str:
    if word in voice.view.players or word in voice.view.areas:
        return word
    return titled if (titled := voice.titled(word)) != word else spaced(word).replace("_", " ")


def _value(voice: Voice, value: Any) -> str:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return series(_value(voice, item) for item in value) or "none"
    return "yes" if value is True else _word(voice, str(value)) if value else "none"
