"""Reads a battle as it is typed on the command line: "3 footman, 2 knight"."""

import re
from collections import Counter

from pbem.pack.content import Pack
from pbem.pack.terms import NEUTRAL, Units
from pbem.reading.problems import Misread, quoted, refusing
from pbem.reading.spelling import resolve
from pbem.rules.battle.opening import Host, Matchup, roster
from pbem.rules.battle.rounds import walls

_PART = re.compile(r"(?:(\d{1,4})\s*(?:x\b)?|an?\s)?\s*(\D+?)(?:\s*(?:=|\bx)\s*(\d{1,4}))?", re.I)


def _read_army(text: str, pack: Pack) -> Units:
    army: Units = Counter()
    if len(text) > 1000:
        raise Misread.because("This is too long for an army.")
    for part in re.split(r"[,;+]|\band\b|(?<=[^\d\s=x])\s+(?=\d)", text.strip(" {}")):
        if part.strip() not in ("", "none", "nobody"):
            if not (found := _PART.fullmatch(part.strip())) or (found[1] and found[3]):
                raise Misread.because(
                    f"{quoted(part.strip())} is not understood.", 'Write "3 footman".'
                )
            army[resolve(found[2], pack.units, "unit")] += int(found[1] or found[3] or 1)
    for unit, count in army.items():
        if count > (pieces := pack.units[unit].pieces):
            raise Misread.because(f"There are only {pieces} {unit} pieces (A4).", "Use fewer.")
    return +army


def _faction_of(army: Units, pack: Pack) -> str:
    sides = sorted({pack.units[unit].side for unit in army} - {NEUTRAL})
    if len(sides) > 1:
        raise Misread.because(
            f"One side cannot have units of the {sides[0]} and {sides[1]} (A1).",
            "Keep one faction.",
        )
    return sides[0] if sides else ""


def typed_matchup(
    pack: Pack,
    attacker: str,
    defender: str,
    routed: str,
    stronghold: str,
    conquering: bool,
    marshal: str,
    defences: str,
) -> Matchup:
    """`marshal` is "attacker" or "defender", and `defences` a faction; either may be empty."""
    valour = sum(e.amount for t in pack.titles.values() for e in t.effects if e.do == "valour")
    with refusing():
        attackers, defenders, fallen = (_read_army(t, pack) for t in (attacker, defender, routed))
        faction = _faction_of(defenders + fallen, pack)
        builder = resolve(defences, pack.factions, "faction") if defences else faction
        if not attackers:
            raise Misread.because("Nobody is attacking.", 'Give --attacker "3 footman".')
        if defences and (not stronghold or faction not in ("", builder)):
            fix = "Give --stronghold, and name the defender's faction."
            raise Misread.because("Defences are part of the defender's stronghold (K4).", fix)
        return Matchup(
            Host(
                roster(attackers),
                (),
                _faction_of(attackers, pack),
                valour * (marshal == "attacker"),
            ),
            Host(roster(defenders), roster(fallen), builder, valour * (marshal == "defender")),
            walls(stronghold, conquering),
            bool(defences),
        )
