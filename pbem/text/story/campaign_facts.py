"""The notices of corrections, and of changes of seat."""

from pbem.rules.events import campaign
from pbem.text.catalogue import Phrase, counted, say
from pbem.text.grammar import paragraph, series
from pbem.text.questions import RESTARTED
from pbem.text.story.amendments import deck_name
from pbem.text.voice import Voice

_WITHDRAWN = Phrase("Any orders for turn {turn} or later are set aside, and must be sent anew.")


def of_campaign(fact: campaign.Fact, voice: Voice) -> str:
    match fact:
        case campaign.RolledBack(to, latest, reshuffled, returning, reason):
            return paragraph(
                _rolled_back(to, latest),
                say("Every deck was reshuffled.") if reshuffled else say("No deck was reshuffled."),
                _WITHDRAWN(turn=to + 2) if latest > to else "",
                _returning(returning) if returning else "",
                _reason(reason),
            )
        case campaign.Amended(changes, stacked, reason):
            return paragraph(
                say("The moderator amended the position."),
                "" if changes else say("Nothing that the public can see has changed."),
                _stacked(stacked) if stacked else "",
                _reason(reason),
            )
        case campaign.AmendedInSecret(player):
            return say("Of that amendment, only {who} could see this:", who=voice.who(player))
        case campaign.SeatChanged():
            return paragraph(_handed_over(fact), _reason(why_reseated(fact)))
        case campaign.Restarted():
            return RESTARTED()
        case campaign.SetUpRestarted(reason):
            return paragraph(say("The moderator has started the set-up again."), _reason(reason))
        case campaign.Resigned(player):
            return say("{player} has resigned, and a bot plays that seat.", player=player)


def why_reseated(change: campaign.SeatChanged) -> str:
    return absence(change.missed) if change.missed else change.reason


def absence(turns: int) -> str:
    return counted(
        "no orders for {number} turn running", "no orders for {number} turns running", turns
    )


def _rolled_back(to: int, latest: int) -> str:
    if latest <= to:
        if to:
            return say("The moderator rolled the game back to turn {turn}.", turn=to)
        return say("The moderator rolled the game back to its start.")
    if to:
        return say(
            "The moderator rolled the game back to turn {turn}, "
            "withdrawing everything up to turn {latest}.",
            turn=to,
            latest=latest,
        )
    return say(
        "The moderator rolled the game back to its start, "
        "withdrawing everything up to turn {latest}.",
        latest=latest,
    )


def _returning(players: list[str]) -> str:
    return say("The resignation of {players} is withdrawn.", players=series(players))


def _stacked(decks: list[str]) -> str:
    return say("The order of a deck was set: {decks}.", decks=series(map(deck_name, decks)))


def _handed_over(change: campaign.SeatChanged) -> str:
    player, name = change.player, change.name
    if change.missed:
        return say("A bot has taken over {player}'s seat.", player=player)
    if name:
        return say(
            "The moderator handed {player}'s seat to {name}, with a new key.",
            player=player,
            name=name,
        )
    if change.to_bot:
        return say("The moderator handed {player}'s seat to a bot.", player=player)
    return say("The moderator handed {player}'s seat to a person, with a new key.", player=player)


def _reason(typed: str) -> str:
    return say("Reason: {reason}", reason=typed)
