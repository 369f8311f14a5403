"""What a side's strength in a battle was made of."""

from collections import Counter
from collections.abc import Sequence

from pbem.rules.events.realm import Counts
from pbem.rules.events.war import BattleEnded, Share
from pbem.text.catalogue import Phrase, Term, say
from pbem.text.grammar import commas, noted, paragraph, series
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import unit_name, units

_STRONGHOLD = Term("strength, by its source", "{number} for the stronghold")
_DAMAGED = Term("strength, by its source", "{number} for the damaged stronghold")
_BONUS = Term("strength, by its source", "{number} bonus")
_FOR = Term("strength, by its source", "{number} for {source}")
_MORE = Term("strength, by its source", "{number} more for {source}")
_LESS = Term("strength, by its source", "{number} less for {source}")
STRONGHOLDS = {"intact": Phrase("an intact stronghold"), "damaged": Phrase("a damaged stronghold")}


def strength(sources: Counts, shares: Sequence[Share], voice: Voice, stronghold: str = "") -> str:
    """An older turn has a bonus, but not its shares."""
    for_walls = _DAMAGED if stronghold == "damaged" else _STRONGHOLD
    extras = [for_walls(number=sources["stronghold"])] if sources["stronghold"] else []
    extras += [_FOR(number=n, source=name) for name, n in _by_source(shares, voice).items()]
    if sources["bonus"] and not shares:
        extras.append(_BONUS(number=sources["bonus"]))
    total = str(sum(sources.values()))
    return noted(total, commas([units(sources["units"]), *extras])) if extras else total


def walls(ended: BattleEnded, voice: Voice) -> str:
    """It is empty unless something changed what the stronghold counted, or might have."""
    counted = _count([share for share in ended.walls if share["amount"]], ended, voice)
    if any(share["kind"] == "conquer" and not share["amount"] for share in ended.walls):
        idle = say("Conquer had no supremacy, so it took nothing off the stronghold.")
        return paragraph(counted, idle)
    return counted


def _count(shares: Sequence[Share], ended: BattleEnded, voice: Voice) -> str:
    if len(shares) < 2:
        return ""
    (built, full), *changes = _by_source(shares, voice).items()
    parts = [_FOR(number=full, source=built)]
    parts += [(_LESS if n < 0 else _MORE)(number=abs(n), source=name) for name, n in changes]
    slots = {"number": ended.defence["stronghold"], "parts": series(parts)}
    if sum(share["amount"] for share in shares) < 0:
        return say("The stronghold counted {number}, the least that it can: {parts}.", **slots)
    return say("The stronghold counted {number}: {parts}.", **slots)


def _by_source(shares: Sequence[Share], voice: Voice) -> Counter[str]:
    amounts: Counter[str] = Counter()
    for share in shares:
        amounts[_source(share, voice)] += share["amount"]
    return amounts


def _source(share: Share, voice: Voice) -> str:
    kind, name = share["kind"], share["name"]
    match kind:
        case "titles":
            return say("the title of {title}", title=voice.card(name, kind))
        case "tactics" | "seasons":
            return voice.card(name, kind)
        case "unit":
            return say("the {unit}'s special", unit=unit_name(name))
        case "defences":
            return say("the defences")
        case "conquer":
            return say("{card} with supremacy", card=term("order card", name))
        case "stronghold":
            return STRONGHOLDS[name]()
