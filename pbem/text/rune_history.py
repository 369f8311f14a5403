"""What became of the rune tokens, told in hindsight. Everyone is named, the reader too."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from pbem.rules.events import Fact
from pbem.rules.events.cards import BidsShown, EventBegan, ObjectiveMet, TacticPlayed
from pbem.rules.events.heroes import PowerUsed, QuestDone, RewardsTraded
from pbem.rules.events.realm import ControlChanged
from pbem.text.catalogue import Phrase, counted, say
from pbem.text.grammar import paragraph, series
from pbem.text.voice import Voice

AMENDED = Phrase("The moderator's amendment changed where the real runes lay, or who held them.")
FELL = Phrase("A real rune fell in {area}.")

Kinds = Mapping[str, str]
"""The token that each of two areas had: "real", "decoy" or none."""


class Origin(NamedTuple):
    """How a token came to its holder."""

    how: Literal["start", "gained", "taken", "amended"]
    turn: int
    rival: str = ""


def captured(change: ControlChanged, kind: str, fought: bool, voice: Voice) -> str:
    slots = {"player": change.owner, "area": voice.place(change.area), "rival": change.before}
    if kind == "decoy":
        if not change.before:
            return say("{player} took {area}, where the token was only a decoy.", **slots)
        if fought:
            return say("{player} beat {rival} at {area}, and won only a decoy.", **slots)
        return say("{player} took {area} from {rival}, and won only a decoy.", **slots)
    if not change.before:
        if fought:
            return say("{player} beat the wild units at {area}, and took its real rune.", **slots)
        return say("{player} took {area}, where a real rune lay unclaimed.", **slots)
    if fought:
        return say("{player} beat {rival} at {area}, and captured its real rune.", **slots)
    return say("{player} took {area} and its real rune from {rival}, with no battle.", **slots)


def let_go(change: ControlChanged, voice: Voice) -> str:
    return say(
        "{player} no longer held {area}, so its real rune counted for nobody.",
        player=change.before,
        area=voice.place(change.area),
    )


def source_of_rune(player: str, earlier: Sequence[Fact], voice: Voice) -> str:
    """A card's effects follow the fact that names it, so the last such fact is the source."""
    for fact in reversed(earlier):
        match fact:
            case ObjectiveMet(who, objective) if who == player:
                return say(
                    "{player} gained a rune by meeting the objective {objective}.",
                    player=player,
                    objective=voice.card(objective, "objectives"),
                )
            case RewardsTraded(who, rewards) if who == player:
                return counted(
                    "{player} traded {number} reward for a rune.",
                    "{player} traded {number} rewards for a rune.",
                    len(rewards),
                    player=player,
                )
            case PowerUsed(who, hero, reward) if who == player and reward:
                return say(
                    "{player} gained a rune with the {reward} that {hero} carried.",
                    player=player,
                    reward=voice.card(reward, "rewards"),
                    hero=voice.hero(hero),
                )
            case PowerUsed(who, hero) if who == player:
                return _gained_from(player, voice.hero(hero))
            case QuestDone(who, _, quest) if who == player:
                return _gained_from(player, voice.card(quest, "quests"))
            case TacticPlayed(who, card) if who == player:
                return _gained_from(player, voice.card(card, "tactics"))
            case EventBegan(card):
                return _from_event(player, voice.card(card, "seasons"), earlier)
    return say("{player} gained a rune.", player=player)


def _gained_from(player: str, card: str) -> str:
    return say("{player} gained a rune from {card}.", player=player, card=card)


def _from_event(player: str, card: str, earlier: Sequence[Fact]) -> str:
    for fact in earlier:
        if isinstance(fact, BidsShown):
            return say(
                "{player} gained a rune by bidding {bid} influence for {card}.",
                player=player,
                bid=fact.bids[player],
                card=card,
            )
    return _gained_from(player, card)


def gained(source: str, places: Mapping[str, str], is_held: bool, voice: Voice) -> str:
    """`places` has the area of the real token and of the decoy, if each was hidden."""
    if "real" not in places:
        return paragraph(source, say("There was no place for it."))
    real = voice.place(places["real"])
    if "decoy" in places:
        decoy = voice.place(places["decoy"])
        hidden = say("It was hidden in {real}, with a decoy in {decoy}.", real=real, decoy=decoy)
    else:
        hidden = say("It was hidden in {real}, with no decoy.", real=real)
    outside = say("Nobody held {area}, so it did not count yet.", area=places["real"])
    return paragraph(source, hidden, "" if is_held else outside)


def swapped(player: str, kinds: Kinds, voice: Voice) -> str:
    one, other = sorted(kinds, key=lambda area: ["real", "decoy", ""].index(kinds[area]))
    slots = {"player": player, "one": voice.place(one), "other": voice.place(other)}
    match kinds[one], kinds[other]:
        case "real", "decoy":
            return say(
                "{player} swapped two tokens in secret: the real rune went from {one} to {other}, "
                "and a decoy took its place.",
                **slots,
            )
        case "real", "":
            return say("{player} moved the real rune from {one} to {other}.", **slots)
        case "decoy", "":
            return say("{player} moved a decoy from {one} to {other}.", **slots)
        case "real", "real":
            return say("{player} swapped the tokens of {one} and {other}, both real.", **slots)
    return say("{player} swapped the tokens of {one} and {other}, both decoys.", **slots)


def bluffed(player: str, kinds: Kinds, voice: Voice) -> str:
    bluff = say(
        "{player} bluffed: the tokens of {areas} were taken up, and put back as they were.",
        player=player,
        areas=series(map(voice.place, kinds)),
    )
    if not (real := [area for area, kind in kinds.items() if kind == "real"]):
        return paragraph(bluff, say("Neither area had a real rune."))
    stayed = counted(
        "The real rune stayed in {areas}.",
        "The real runes stayed in {areas}.",
        len(real),
        areas=series(real),
    )
    return paragraph(bluff, stayed)


def decoy_placed(player: str, old: str, new: str, voice: Voice) -> str:
    return say(
        "{player} began with the decoy in {new}, and a real rune in {old}.",
        player=player,
        new=voice.place(new),
        old=voice.place(old),
    )


def discarded(player: str, area: str, voice: Voice) -> str:
    return say("{player} discarded the decoy in {area}.", player=player, area=voice.place(area))
