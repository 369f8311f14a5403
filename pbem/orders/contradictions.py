"""Orders that are well formed, but cannot be what the player meant."""

import re
from collections.abc import Iterator, Sequence

from pbem.orders.model import HeroOrder, Orders
from pbem.reading.problems import Fault, KeyPath, quoted
from pbem.reading.spelling import choices, meanings, suggestion
from pbem.reading.tables import tables_in
from pbem.rules.heroes import training_points
from pbem.rules.standing import TacticOrder
from pbem.view.view import View

_TABLES = "|".join(key.replace("-", ".") for key in tables_in(Orders))
_HEADING = re.compile(rf"(?im)^[ \t]*\[\[?({_TABLES})(\.\w+)?\]\]?[ \t]*(#|$)")
NOBODY_GOES = "This march does not say who goes."


def contradictions(orders: Orders, view: View) -> Iterator[Fault]:
    for number, march in enumerate(orders.march):
        if not (march.from_ or march.heroes):
            fix = 'Add a line like from.AREA = "all".'
            yield ["march", number], NOBODY_GOES, fix
        if march.if_.held_by == []:
            yield (
                ["march", number, "if", "held_by"],
                "This names nobody.",
                "Name one, or remove it.",
            )
    yield from _cards(orders)
    yield from _event(orders, view)
    for number, order in enumerate(orders.hero):
        if order.name in [earlier.name for earlier in orders.hero[:number]]:
            yield (
                ["hero", number],
                "A hero does one thing a summer (H2).",
                "Keep one of its orders.",
            )
        yield from _hero(order, view, ["hero", number])
    for number, tactic in enumerate(orders.tactic):
        if tactic.card not in view.me.tactics:
            # It is the same whether a rival holds the card or nobody does: the view cannot tell.
            cause = f'You do not hold "{tactic.card}".'
            yield ["tactic", number, "card"], cause, choices(sorted(set(view.me.tactics)))
    yield from _occasions(orders.tactic, view, ["tactic"])
    yield from _occasions(orders.standing.tactic or [], view, ["standing", "tactic"])
    for number, message in enumerate(orders.message):
        if not (message.to and message.text):
            yield ["message", number], "A message needs someone to go to, and some text.", "Add it."
        if heading := _HEADING.search(message.text):
            cause = (
                f"This message has swallowed {heading[0].strip()}, and would send it to a rival."
            )
            fix = "End the text with the quote marks that began it. To quote orders, put > first."
            yield ["message", number, "text"], cause, fix


def _cards(orders: Orders) -> Iterator[Fault]:
    runes = orders.fortify.runes
    if runes and (len(runes) != 2 or runes[0] == runes[1]):
        yield ["fortify", "runes"], "Rune tokens are taken up from two areas.", "Name two."
    if len(set(orders.recruit.dials)) < len(orders.recruit.dials):
        yield ["recruit", "dials"], "A dial is named twice.", "The second must be another dial."
    if orders.harvest.at and not orders.harvest.develop:
        yield ["harvest", "at"], "This does not say what to build.", 'Add develop = "diplomat".'
    if orders.acquire_power.pay and not orders.acquire_power.title:
        yield ["acquire-power", "pay"], "This does not say what for.", "Add a `title`."


def _event(orders: Orders, view: View) -> Iterator[Fault]:
    card, typed = view.pack.seasons.get(view.season_card), orders.event.choice
    if typed and card and card.choices and len(meanings(typed, card.choices)) != 1:
        cause = f"This season's card has no choice called {quoted(typed)}."
        yield ["event", "choice"], cause, suggestion(typed, card.choices)


def _hero(order: HeroOrder, view: View, path: KeyPath) -> Iterator[Fault]:
    company = view.company(view.viewer)
    if order.name not in company:
        yield [*path, "name"], f'"{order.name}" is not one of your heroes.', choices(company)
    if order.quest and order.quest not in view.me.quests:
        yield [*path, "quest"], f'You do not hold "{order.quest}".', choices(view.me.quests)
    if order.task != "move" and (order.to or order.venture):
        yield path, "A hero does one thing: only a move has `to` or `then` (H2).", "Choose one."
    if order.task != "train" and order.train:
        yield [*path, "train"], "A hero does one thing a summer (H2).", "Train, or do the other."
    if order.name in company:
        points = training_points(view, order.name)
        if len(order.train) > points:
            yield [*path, "train"], f"Training gives {points} points (H2).", "Name no more."
    if (order.quest and order.venture != "quest") or (order.target and order.venture != "duel"):
        yield path, "A hero tries a quest or starts a duel, not both (H2).", "Choose one."


def _occasions(tactics: Sequence[TacticOrder], view: View, path: KeyPath) -> Iterator[Fault]:
    for number, order in enumerate(tactics):
        card = view.pack.tactics[order.card]
        if order.when and not card.is_for_battle:
            yield (
                [*path, number, "when"],
                f'"{order.card}" is not played in battle.',
                "Remove this.",
            )
        if order.with_ and card.when == "summer":
            cause = f'"{order.card}" is played before the order cards are revealed.'
            yield [*path, number, "with"], cause, "Remove this."
