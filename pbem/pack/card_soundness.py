"""What a pack's effects and cards must get right beyond the types of their values."""

from collections.abc import Iterator, Sequence

from pbem.pack.cards import Power, Quest, Reward, SeasonCard
from pbem.pack.content import Pack
from pbem.pack.effects import VERBS, Effect, Use
from pbem.pack.terms import NEUTRAL
from pbem.reading.problems import Fault, Hint, KeyPath
from pbem.reading.spelling import choices
from pbem.reading.tables import plain


def card_faults(pack: Pack) -> Iterator[Fault]:
    for name, unit in pack.units.items():
        yield from _effects(pack, unit.special, "special", ["units", name, "special"], unit.side)
    for name, faction in pack.factions.items():
        yield from _effects(pack, faction.defences, "battle", ["factions", name, "defences"])
    for name, card in pack.seasons.items():
        yield from _season_card(pack, card, ["seasons", name])
    for name, tactic in pack.tactics.items():
        use: Use = "battle" if tactic.is_for_battle else "tactic"
        yield from _effects(pack, tactic.effects, use, ["tactics", name, "effects"])
    for name, hero in pack.heroes.items():
        yield from _power(pack, hero, ["heroes", name])
    for name, reward in pack.rewards.items():
        yield from _power(pack, reward, ["rewards", name])
    for name, quest in pack.quests.items():
        yield from _quest(pack, quest, ["quests", name])
    for name, title in pack.titles.items():
        yield from _effects(pack, title.effects, "title", ["titles", name, "effects"])
    for name, objective in pack.objectives.items():
        if not objective.needs:
            yield ["objectives", name], "This asks for nothing.", "Add needs = { areas = 7 }."


def _season_card(pack: Pack, card: SeasonCard, path: KeyPath) -> Iterator[Fault]:
    if sum(map(bool, (card.most, card.fewest, card.bid))) > 1:
        yield path, "Only one of most, fewest and bid can say whom this befalls.", "Keep one."
    if len(card.choices) == 1:
        yield [*path, "choices"], "One choice is no choice.", "Add another, or use `effects`."
    parts: list[tuple[KeyPath, Sequence[Effect]]] = [([*path, "effects"], card.effects)]
    parts += [([*path, "choices", name], effects) for name, effects in card.choices.items()]
    for where, effects in parts:
        yield from _effects(pack, effects, "event", where)
        for number, effect in enumerate(effects):
            if card.season == "spring" and not VERBS[effect.do].in_spring:
                cause = "A spring event may not touch tokens, played cards or who is routed (Y2)."
                yield [*where, number, "do"], cause, "Move the card to another season."


def _power(pack: Pack, power: Power, path: KeyPath) -> Iterator[Fault]:
    always, spent = power.when == "always", isinstance(power, Reward) and power.spent
    yield from _effects(pack, power.effects, "trait" if always else "power", [*path, "effects"])
    if always and spent:
        yield [*path, "spent"], "What holds always is never spent.", "Remove this, or add `when`."
    if power.when == "stronghold" and not spent:
        yield [*path, "when"], "This would happen without end.", "Use it on a spent reward only."


def _quest(pack: Pack, quest: Quest, path: KeyPath) -> Iterator[Fault]:
    if bool(quest.test) == bool(quest.foe):
        yield path, "A quest is a test or a duel (H4).", "Give one of `test` and `foe`."
    if quest.foe and (quest.wounds or quest.needs != "grey"):
        yield path, "A duel has no `needs` and no `wounds`.", "Remove them."
    if quest.foe and pack.units[quest.foe].side != NEUTRAL:
        yield [*path, "foe"], "A quest's foe is a neutral unit (H4).", choices(pack.neutrals)
    yield from _effects(pack, quest.effects, "power", [*path, "effects"])


def _effects(
    pack: Pack, effects: Sequence[Effect], use: Use, path: KeyPath, side: str = NEUTRAL
) -> Iterator[Fault]:
    for number, effect in enumerate(effects):
        if fault := _misuse(effect, use) or _wrong_side(pack, effect, side):
            key, cause, fix = fault
            yield [*path, number, *filter(None, [key])], cause, fix


def _misuse(effect: Effect, use: Use) -> tuple[str, str, str | Hint] | None:
    verb, name = VERBS[effect.do], f'"{effect.do}"'
    given = [key for key in plain(effect) if key != "do"]
    needs = list(verb.needs)
    if use == "power" and verb.aim == "resource":
        needs.append("resource")  # nobody is asked which dial a hero's power means
    allowed = [key for key in verb.needs + verb.takes if key != "standing" or use == "special"]
    if use not in verb.uses:
        fitting = [word for word, other in VERBS.items() if use in other.uses]
        return "do", f"{name} cannot be used here.", choices(fitting)
    if missing := [key for key in needs if key not in given]:
        return "", f"{name} needs {', '.join(missing)}.", "Add it."
    if extra := [key for key in given if key not in allowed]:
        return extra[0], f"{name} takes no {extra[0]} here.", "Remove it."
    if effect.amount < 0 and not verb.signed:
        return "amount", f"{name} cannot be negative.", "Write 1 or more."
    if effect.do == "muster" and bool(effect.unit) == bool(effect.shape):
        return (
            "",
            f"{name} brings a neutral `unit`, or the faction's own of a `shape`.",
            "Give one.",
        )
    return None


def _wrong_side(pack: Pack, effect: Effect, side: str) -> tuple[str, str, str | Hint] | None:
    """Two factions' units must never end up in one area (A1)."""
    if not effect.unit or pack.units[effect.unit].side == side:
        return None
    fitting = [name for name, unit in pack.units.items() if unit.side == side]
    return "unit", f'"{effect.do}" cannot bring a unit of another side.', choices(fitting)
