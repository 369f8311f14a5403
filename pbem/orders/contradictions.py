"""Orders that are well formed, but cannot be what the player meant."""

from collections.abc import Iterator, Sequence

from pbem.orders.model import SECOND_CARD, HeroOrder, Orders
from pbem.orders.setup_answers import ANSWERING
from pbem.reading.problems import KeyPath, Problem, problem, shortened
from pbem.reading.spelling import choices, meanings, suggestion
from pbem.rules.conditions import OF_THE_TARGET, Conditions, each_of
from pbem.rules.heroes import training_points
from pbem.rules.order_cards import in_hand
from pbem.rules.standing import TacticOrder
from pbem.view.view import View

Mistake = tuple[KeyPath, Problem]
"""A problem that has no file or line as yet, and where in the orders it stands."""


def contradictions(orders: Orders, view: View) -> Iterator[Mistake]:
    if late := [key for key in ANSWERING if getattr(orders.setup, key) not in (None, "")]:
        yield ["setup", late[0]], problem("map-is-laid")
    yield from _cards(orders, view)
    for path, found in _second_card(orders, view):
        yield [SECOND_CARD, *path], found
    yield from _event(orders, view)
    for number, order in enumerate(orders.hero):
        if not order.fallback and order.name in [earlier.name for earlier in orders.hero[:number]]:
            yield ["hero", number], problem("hero-twice")
        yield from _hero(order, view, ["hero", number])
        yield from _conditions(order.if_, view, ["hero", number], is_revealed=False)
    for number, tactic in enumerate(orders.tactic):
        if tactic.card not in view.me.tactics:
            # It is the same whether a rival holds the card or nobody does: the view cannot tell.
            hint = choices(sorted(set(view.me.tactics)))
            yield ["tactic", number, "card"], problem("not-held", card=tactic.card, hint=hint)
    yield from _occasions(orders.tactic, view, ["tactic"])
    yield from _occasions(orders.standing.tactic or [], view, ["standing", "tactic"])
    yield from _occasions(orders.this_season.tactic or [], view, ["this-season", "tactic"])


def _conditions(
    conditions: Conditions, view: View, path: KeyPath, is_revealed: bool, is_march: bool = False
) -> Iterator[Mistake]:
    """`is_revealed` says whether the order cards are, when these are judged."""
    given = {(key, about): wanted for key, about, wanted in each_of(conditions)}
    for (key, about), wanted in given.items():
        place = [*path, "if", key, *filter(None, [about])]
        most = given.get((key.replace("_least", "_most"), about))
        if key in OF_THE_TARGET and not is_march:
            yield place, problem("only-for-a-march")
        elif key == "revealed" and not is_revealed:
            yield place, problem("not-yet-revealed")
        elif key == "revealed" and about == view.viewer:
            yield place, problem("own-card-revealed")
        elif not wanted:
            yield place, problem("names-no-card") if key == "revealed" else problem("names-nobody")
        elif key.endswith("_least") and most and int(most[0]) < int(wanted[0]):
            yield place, problem("never-holds", least=int(wanted[0]), most=int(most[0]))


def _second_card(orders: Orders, view: View) -> Iterator[Mistake]:
    if not (second := orders.second_card):
        return
    if second.card in view.me.played:
        hint = choices(in_hand(view.me.played))
        yield ["card"], problem("card-played", card=second.card, hint=hint)
    if second.if_ == Conditions():
        yield [], problem("no-condition")
    yield from _conditions(second.if_, view, [], is_revealed=False)
    yield from _cards(orders.with_second_card(), view)


def _cards(orders: Orders, view: View) -> Iterator[Mistake]:
    for number, march in enumerate(orders.march):
        if not (march.from_ or march.heroes):
            yield ["march", number], problem("nobody-goes")
        yield from _conditions(march.if_, view, ["march", number], is_revealed=True, is_march=True)
        for unit in (unit for unit in march.parley_per if not view.is_neutral(unit)):
            yield ["march", number, "parley_per", unit], problem("never-wild", unit=unit)
    if orders.fortify.give_up and not orders.fortify.build:
        yield ["fortify", "give_up"], problem("nothing-to-give-up-for")
    runes = orders.fortify.runes
    if runes and (len(runes) != 2 or runes[0] == runes[1]):
        yield ["fortify", "runes"], problem("runes-not-a-pair")
    if len(set(orders.recruit.dials)) < len(orders.recruit.dials):
        yield ["recruit", "dials"], problem("dial-twice")
    if orders.harvest.at and not orders.harvest.develop:
        yield ["harvest", "at"], problem("nothing-to-build")
    if orders.acquire_power.pay and not orders.acquire_power.title:
        yield ["acquire-power", "pay"], problem("nothing-to-pay-for")


def _event(orders: Orders, view: View) -> Iterator[Mistake]:
    card, typed = view.pack.seasons.get(view.season_card), orders.event.choice
    if typed and card and card.choices and len(meanings(typed, card.choices)) != 1:
        hint = suggestion(typed, card.choices)
        yield ["event", "choice"], problem("no-such-choice", text=shortened(typed), hint=hint)


def _hero(order: HeroOrder, view: View, path: KeyPath) -> Iterator[Mistake]:
    company = view.company(view.viewer)
    if order.name not in company:
        yield [*path, "name"], problem("not-your-hero", hero=order.name, hint=choices(company))
    if order.quest and order.quest not in view.me.quests:
        yield [*path, "quest"], problem("not-held", card=order.quest, hint=choices(view.me.quests))
    if order.task != "move" and (order.to or order.venture):
        yield path, problem("hero-not-moving")
    if order.task != "train" and order.train:
        yield [*path, "train"], problem("hero-not-training")
    if order.name in company:
        points = training_points(view, order.name)
        if len(order.train) > points:
            yield [*path, "train"], problem("too-much-training", points=points)
    if (order.quest and order.venture != "quest") or (order.target and order.venture != "duel"):
        yield path, problem("quest-and-duel")


def _occasions(tactics: Sequence[TacticOrder], view: View, path: KeyPath) -> Iterator[Mistake]:
    for number, order in enumerate(tactics):
        card = view.pack.tactics[order.card]
        if order.when and not card.is_for_battle:
            yield [*path, number, "when"], problem("not-for-battle", card=order.card)
        if order.with_ and card.when == "summer":
            yield [*path, number, "with"], problem("played-before-reveal", card=order.card)
        yield from _conditions(order.if_, view, [*path, number], card.when != "summer")
