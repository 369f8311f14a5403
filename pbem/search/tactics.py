"""The tactics cards that go with any plan."""

from collections.abc import Callable

from pbem.bots.general.goals import wants
from pbem.orders.writing import WHY, Table
from pbem.rules.aims import bar_to_playing, targets
from pbem.search.attacks import Informed
from pbem.text import bot_reasons as reasons

OPENS_WAYS = {"haste", "cross-mountains", "cross-water"}
_FOR_ANY_BATTLE = 2
_SLACK = 0.12
"""A card is played if that costs less than this, in log odds: the value misses much of its good."""


def battle_tactics(survey: Informed) -> list[Table]:
    """A few against any rival, and the rest too where a rune may be at stake."""
    view, orders, spent = survey.view, list[Table](), 0
    rivals = [name for name in view.in_play if name != survey.me]
    prizes = [code for code in view.areas if survey.rune(code)]
    for name in view.me.tactics:
        tactic = view.pack.tactics[name]
        if any(effect.do == "withdraw" for effect in tactic.effects):
            if spare := [code for code in survey.realm if code not in prizes]:
                orders.append({"card": name, "when": ["outnumbered"], "at": spare})
        elif tactic.is_for_battle:
            spent += 1
            where = {"at": prizes} if spent > _FOR_ANY_BATTLE and prizes else {}
            why = reasons.TACTIC_FOR_RIVALS()
            orders.append({WHY: why, "card": name, "against": rivals, **where})
    return orders


def other_tactics(survey: Informed, when: str, play: Callable[[list[Table]], float]) -> list[Table]:
    """Those of this timing that do no harm. `play` gives the chance of winning with some."""
    orders, hoarding = list[Table](), wants(survey, "tactics")
    candidates = _candidates(survey, when)
    chance = play([]) if candidates else 0
    for order in candidates:
        slack = 0 if hoarding else _SLACK * chance * (1 - chance)
        outcome = play([*orders, order])
        if outcome >= chance - slack and outcome != chance:  # else it had nothing left to aim at
            orders, chance = [*orders, order], outcome
    return orders


def _candidates(survey: Informed, when: str) -> list[Table]:
    """A card that serves a march is left for the plans that need it."""
    view, found = survey.view, []
    borders = {f"cross-{b}" for area in view.areas.values() for b in area.borders.values()}
    kept = {verb for verb in OPENS_WAYS if verb.removesuffix("s") in borders}
    kept |= {"haste", "supremacy", "diplomacy"}
    for name in view.me.tactics:
        tactic = view.pack.tactics[name]
        verbs = {effect.do for effect in tactic.effects}
        is_kept = verbs & kept and "tactics" not in verbs
        if tactic.when == when and not (is_kept or bar_to_playing(view, survey.me, name)):
            found += _aimed(survey, name)
    return found


def _aimed(survey: Informed, name: str) -> list[Table]:
    view, effects = survey.view, survey.view.pack.tactics[name].effects
    if effects[0].do != "scout":
        return [{"card": name}]
    odds = {code: survey.rune(code) for code in targets(view, survey.me, effects[0])}
    unknown = [code for code in odds if 0 < odds[code] < 1]
    if not (unknown[len(effects) - 1 :] and survey.realm):
        return []
    return [{WHY: reasons.UNSEEN(), "card": name, "at": sorted(unknown, key=survey.appeal)[::-1]}]
