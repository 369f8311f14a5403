"""Tells a rehearsal as a forecast: what will happen, the odds of what may, and what looks wrong."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pbem.advice.odds import destiny_odds, odds_of
from pbem.forecast.rehearsal import Moment, Rehearsal, rehearse
from pbem.orders.answering.march_orders import march_of
from pbem.orders.model import Orders
from pbem.orders.unused import unused_orders
from pbem.reading.document import Document
from pbem.reading.problems import KeyPath, Problem, in_english, in_order
from pbem.rules.aims import bar_to_playing
from pbem.rules.battle.opening import matchup
from pbem.rules.events import Event, Fact, cards, facts, heroes, realm, war
from pbem.rules.events.orders import Chose, ConditionFailed, MarchPassedOver, MarchTried, Unmet
from pbem.rules.marching import muster
from pbem.text.forecast import foretold
from pbem.text.reasons import because
from pbem.text.review import failed_condition, left_behind
from pbem.text.voice import Voice
from pbem.text.words import army, count, titled
from pbem.view.view import View

POOR_ODDS = 25


@dataclass
class Step:
    text: str
    details: list[str] = field(default_factory=list)
    figures: dict[str, Any] = field(default_factory=dict)
    """For programs: of a march, its `march` number, `to`, `happens`, `units`, and any odds."""


class Forecast(NamedTuple):
    steps: list[Step]
    warnings: list[Problem]


def forecast(orders: Orders, view: View, document: Document) -> Forecast:
    teller = _Teller(orders, view, document, rehearse(orders, view))
    steps = list(teller.steps())
    return Forecast(steps, in_order(teller.warnings))


class _Teller:
    def __init__(self, orders: Orders, view: View, document: Document, rehearsal: Rehearsal):
        self.orders, self.view, self.document = orders, view, document
        self.rehearsal, self.voice = rehearsal, Voice(view)
        self.warnings: list[Problem] = []
        self.remarks: list[Step] = []
        self.assuming = ""

    def warn(self, path: KeyPath, cause: str, fix: str = "") -> None:
        self.warnings.append(self.document.problem(path, cause, fix))

    def steps(self) -> Iterator[Step]:
        by_chance = ""
        for event in self.rehearsal.after.events:
            fact = event.fact
            # What a fight or a test leads to is chance, up to the next thing that was ordered.
            if isinstance(fact, _ORDERED) or event.cause != by_chance:
                by_chance = ""
            if step := None if by_chance else self._step(fact, event):
                yield step
            if isinstance(fact, _BY_CHANCE):
                by_chance = event.cause
        for unmet in unused_orders(self.orders, self.rehearsal.after):
            self._unmet(unmet)
        self._oversights()
        yield from self.remarks
        if self.orders.wait:
            yield Step("You ask that the season wait for its deadline, if it has one.")
        for message in self.orders.message:
            to = ["everyone"] if "all" in message.to else message.to
            yield Step(f"Your message goes to {', '.join(to)}.")

    def _step(self, fact: Fact, event: Event) -> Step | None:
        match fact:
            case MarchTried():
                return self._march(fact)
            case MarchPassedOver():
                return self._reserve(fact)
            case ConditionFailed(number, to):
                why = failed_condition(fact, self.voice, past=False)
                figures = {"march": number, "to": to, "happens": False}
                step = Step(f"March {number}, to {to}, is not tried: {why}.", [], figures)
                return self._if_needed(step, number)
            case cards.BidsShown(bids) if (self.orders.event.bid or 0) > bids[self.view.viewer]:
                self.warn(["event", "bid"], "This is more than you have, so it is all of it (Y10).")
            case Unmet():
                self._unmet(fact)
            case realm.CardBegan(self.view.viewer, card, supremacy):
                has = "has" if supremacy else "does not have"
                return Step(
                    f"You play {titled(card)}, which {has} supremacy.", [], {"supremacy": supremacy}
                )
        if text := foretold(fact, self.voice, event.cause):
            return Step(self.voice.opening(text))
        return None

    def _march(self, tried: MarchTried) -> Step:
        number, to, bar, units, left_out = tried
        order, path = self.orders.march[number - 1], ("march", number - 1)
        figures = {"march": number, "to": to, "happens": not bar, "units": dict(units)}
        details = [left_behind(entry, past=False) for entry in left_out]
        heading = f"{self.assuming or 'March'} {number}, to {to},"
        if bar:
            self.warn(path, f"This march cannot happen as things stand: {because(bar, False)}.")
            return Step(f"{heading} does not happen: {because(bar, False)}.", details, figures)
        moment = next(moment for moment in self.rehearsal.moments if moment.number == number)
        senders = muster(moment.view, self.view.viewer, march_of(number, order)).parties
        for entry, detail in zip(left_out, details, strict=True):
            # "all" asks only for whoever can go.
            asked_for = order.from_[entry["area"]] != "all" or entry["area"] not in senders
            if asked_for and entry["reason"] != "guard":
                self.warn([*path, "from", entry["area"]], detail)
        step = Step(f"{heading} goes ahead with {army(units)}.", details, figures)
        self._contest(step, moment, Counter(units), path)
        return step

    def _contest(self, step: Step, moment: Moment, units: Counter[str], path: KeyPath) -> None:
        decision, view, number = moment
        order, me = self.orders.march[number - 1], view.viewer
        target = view.areas[order.to]
        if target.welcomes(me):
            return
        self.assuming = f"If {self._supposed(number, order.to)}, march"
        lead = "There is a battle"
        if parleying := target.is_wild and order.parley:
            paid = min(order.parley, view.me.influence)
            if paid < order.parley:
                self.warn([*path, "parley"], f"You will have only {paid} influence to pay (N3).")
            odds = destiny_odds(view.pack, paid + view.boon(me, "diplomacy"))
            step.figures["parley_percent"] = {name: round(p, 1) for name, p in odds.items()}
            step.details.append(
                f"You pay {paid} influence to parley: {odds['gold']:.0f}% that they join you, "
                f"{odds['grey']:.0f}% that they leave, {odds['red']:.0f}% that it fails."
            )
            lead = "If it fails, there is a battle"
            if decision.marches_left > 1:
                step.details.append("After a battle, your second march cannot be one too (O2).")
        if not decision.may_fight:
            step.details.append("If it fails you retreat, since Mobilize allows one battle (O2).")
            return
        conquering = decision.card == "conquer" and decision.supremacy
        battle = odds_of(view.pack, matchup(view, me, order.to, units, conquering))
        step.figures["attacker_wins_percent"] = battle.percent
        guards = [army(target.units)] * bool(target.units) + ["a stronghold"] * bool(
            target.stronghold
        )
        foes = ", and ".join(guards) or "no standing unit"
        step.details += [
            f"{lead} with {foes}: you win {battle.percent}% of the time.",
            f"On average you lose {battle.attacker_losses:.1f} units. Tactics are not counted.",
        ]
        if battle.percent < POOR_ODDS and not parleying:
            step.details.append("Those are poor odds; `if.odds_at_least` can call a march off.")

    def _supposed(self, number: int, to: str) -> str:
        """How the contest went in the rehearsal, on which the later steps rest."""
        events = self.rehearsal.after.events
        if battles := [battle for battle in facts(events, war.BattleEnded) if battle.area == to]:
            won = battles[0].winner == self.view.viewer
            return f"march {number} {'wins' if won else 'loses'} its battle"
        talked = any(talk.area == to and talk.best != "red" for talk in facts(events, war.Parleyed))
        return f"the parley of march {number} {'succeeds' if talked else 'fails'}"

    def _reserve(self, passed: MarchPassedOver) -> Step:
        number, to, reason = passed
        text = f"March {number}, to {to}, is held in reserve: {because(reason, past=False)}."
        return self._if_needed(
            Step(text, [], {"march": number, "to": to, "happens": False}), number
        )

    def _if_needed(self, step: Step, number: int) -> Step:
        """A march that is not tried should still be one that could be made."""
        decision, view, _ = self.rehearsal.moments[0]
        order = self.orders.march[number - 1]
        stepped: Any = {} if decision.card == "strategize" else None
        mustered = muster(view, view.viewer, march_of(number, order), stepped=stepped)
        if mustered.bar and order.from_:
            why = because(mustered.bar, past=False)
            self.warn(
                ["march", number - 1], f"This march could not happen if it were needed: {why}."
            )
            step.details += [left_behind(entry, past=False) for entry in mustered.left_out]
        elif order.from_:
            step.details.append(f"If it is needed, {count(mustered.units.total(), 'unit')} can go.")
        return step

    def _unmet(self, unmet: Unmet) -> None:
        table, *keys = unmet.key.split(".")
        path: list[str | int] = [table, *keys]
        named = {
            "hero": [o.name for o in self.orders.hero],
            "tactic": [o.card for o in self.orders.tactic],
        }
        if unmet.value and unmet.value[0] in named.get(table, ()):
            path.insert(1, named[table].index(unmet.value[0]))
        if unmet.key == "march.heroes" and unmet.value:
            marches = [(unmet.value[0] in o.heroes, o.to) for o in self.orders.march]
            path.insert(1, marches.index((True, unmet.value[1])))
        if table == "tactic":
            if self._waits_for_attack(unmet.value[0]):
                return
            unmet = unmet._replace(reason=self._why_kept(unmet.value[0], unmet.reason))
        if unmet.key == "event.tie_to" and self.view.boon(self.view.viewer, "break-ties"):
            return  # only rivals' bids can make the tie
        what = f" ({', '.join(map(self.voice.name, unmet.value))})" if unmet.value else ""
        cause = f"As things stand this comes to nothing{what}: {because(unmet.reason, False)}."
        hint = (
            self._commented_out(table) if unmet.reason in ("no-marches", "nothing-ordered") else 0
        )
        if hint:
            self.warnings.append(
                in_english(cause, "Take away the # here.", self.document.name, hint)
            )
        else:
            self.warn(path if self.document.get(table) is not None else ["card"], cause)

    def _waits_for_attack(self, card: str) -> bool:
        return self.view.pack.tactics[card].when in ("battle", "defence")

    def _why_kept(self, card: str, reason: str) -> str:
        view, when = self.view, self.view.pack.tactics[card].when
        if when == "summer" and view.season != "summer":
            return "summer-card"
        if reason != "no-occasion":
            return reason
        return (
            "no-such-attack"
            if when == "attack"
            else bar_to_playing(view, view.viewer, card) or "no-target"
        )

    def _commented_out(self, table: str) -> int:
        """The line of a heading that is still behind its #."""
        lines = enumerate(self.document.typed.split("\n"), 1)
        return next((n for n, line in lines if line.strip("#>[] \t") == table and "#" in line), 0)

    def _oversights(self) -> None:
        card = self.orders.card
        if self.orders.march and self.orders.march[0].fallback:
            self.warn(
                ["march", 0, "fallback"], "No march is above this one, so it is always tried."
            )
        if (
            card == "acquire-power"
            and not self.orders.acquire_power.title
            and self._commented_out(card)
        ):
            self.remarks.append(
                Step("You take no title, since [acquire-power] is still behind a #.")
            )
        form = self.document.form
        if form and (line := self.document.line_after(form[-1])):
            cause = "This is below the end of the form. It was read, as part of the table above it."
            self.warnings.append(
                in_english(cause, "Move it up, to be sure.", self.document.name, line)
            )


_BY_CHANCE = (war.BattleBegan, war.Parleyed, heroes.DuelBegan, heroes.QuestTested)
_ORDERED = (MarchTried, MarchPassedOver, ConditionFailed, Unmet, Chose)
