"""How the winner won, as a revealed history tells it."""

from pbem.rules.events.realm import Won
from pbem.text.catalogue import counted, say
from pbem.text.grammar import paragraph, series
from pbem.text.page import REAL_RUNES
from pbem.text.rune_history import Origin
from pbem.text.voice import Voice
from pbem.text.words import turn_name
from pbem.view.view import View


def verdict(won: Won, view: View) -> str:
    runes = won.runes[won.player]
    slots = {"player": won.player, "turn": turn_name(view.turn), "runes": REAL_RUNES(runes)}
    if won.how == "last-left":
        return say("{player} won in the {turn}, when no rival had an area left.", **slots)
    if won.how == "runes":
        how = say("{player} won in the {turn}, by holding {runes}.", **slots)
    else:
        how = say("Time ran out after the {turn}, and {player} won with {runes}.", **slots)
    level = [name for name in view.in_play if name != won.player and won.runes[name] == runes]
    return paragraph(how, _tie_break(won.player, level, view) if level else "")


def _tie_break(winner: str, level: list[str], view: View) -> str:
    """G3."""
    mine, next_best = view.players[winner].influence, max(view.players[p].influence for p in level)
    if mine > next_best:
        return say(
            "Influence broke the tie with {rivals}: {most} against {next}.",
            rivals=series(level),
            most=mine,
            next=next_best,
        )
    return say(
        "Influence was level too, so starting influence broke the tie with {rivals}.",
        rivals=series(level),
    )


def rivals(won: Won) -> str:
    others = {name: runes for name, runes in won.runes.items() if name != won.player}
    most = max(others.values())
    if won.how == "last-left" or most == won.runes[won.player]:
        return ""  # the verdict has told of them
    nearest = [name for name, runes in others.items() if runes == most]
    return counted(
        "The nearest rival was {rivals}, with {runes}.",
        "The nearest rivals were {rivals}, with {runes} each.",
        len(nearest),
        rivals=series(nearest),
        runes=REAL_RUNES(most),
    )


def lead(winner: str, since: int, seasons: int) -> str:
    if not since:
        return say("{player} led from the start.", player=winner)
    if seasons == 1:
        return say("{player} had no lead when that last season began.", player=winner)
    return say("{player} led alone from the {turn} on.", player=winner, turn=turn_name(since))


def holding(area: str, origin: Origin, voice: Voice) -> str:
    if origin.how == "start":
        return say("{area}: a rune held from the start.", area=voice.place(area))
    slots = {"area": voice.place(area), "turn": turn_name(origin.turn), "rival": origin.rival}
    if origin.how == "gained":
        return say("{area}: a rune gained in the {turn}.", **slots)
    if origin.how == "amended":
        return say("{area}: a rune given by an amendment, after the {turn}.", **slots)
    if origin.rival:
        return say("{area}: a rune taken from {rival} in the {turn}.", **slots)
    return say("{area}: a rune taken in the {turn}.", **slots)
