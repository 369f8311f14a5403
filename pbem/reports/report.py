"""The parts of a report, each worked out from the view alone. Templates lay them out."""

import re
from collections import Counter
from functools import lru_cache

from pbem.pack.content import Pack
from pbem.pack.terms import DESTINIES, RESOURCES
from pbem.reading.spelling import series
from pbem.reports.grid import Grid
from pbem.reports.sections import holdings, reference, standings
from pbem.reports.sections.alerts import alerts
from pbem.reports.sections.headlines import headlines
from pbem.reports.sections.notices import notices
from pbem.reports.sections.review import Review, review
from pbem.reports.sections.story import story
from pbem.rules.events import Fact
from pbem.rules.events.orders import OrdersUsed
from pbem.text.rulebook import rulebook
from pbem.text.voice import Voice
from pbem.text.words import count, turn_name
from pbem.view.view import MODERATOR, View


class Report:
    def __init__(self, view: View) -> None:
        voice, played = Voice(view), view.next_turn - 1
        facts = [event.fact for event in view.events]
        self.is_player = view.viewer in view.players
        self.title = "The set-up" if view.opening else turn_name(played).capitalize()
        self.subtitle, self.summary = _subtitle(view), _summary(view, voice)
        self.due = f"turn {view.next_turn}, the {turn_name(view.next_turn)}"
        self.headlines, self.story = headlines(voice, facts), story(voice, facts)
        self.notices = list(notices(voice, facts))
        self.proofs = _proofs(view, facts)
        self.alerts = alerts(voice) if view.owes_orders else []
        self.event, self.letters = holdings.coming_event(voice), holdings.letters(voice)
        self.review = review(voice, facts) if self.is_player else Review([], [], [])
        self.failures = sum(remark.failed for remark in self.review.orders)
        self.players = standings.players(view)
        self.heroes, self.titles = holdings.heroes(voice), holdings.titles(view)
        # A view holds rivals' secret cards only for the moderator, or once the game is over.
        shown = [n for n in view.players if n != view.viewer and _has_secrets(view, n)]
        self.hands = {name: holdings.hand(voice, name) for name in shown}
        others = [code for code, area in view.areas.items() if area.owner != view.viewer]
        self.other_areas = standings.areas(voice, others, with_holder=True)
        self.reference = _reference(voice)
        self.fate, self.discards = reference.fate(view.pack, view.discards.fate), _discards(view)
        self.rules = self._cited()
        self.other_rules = [rule for rule in rulebook() if rule not in self.rules]
        if self.is_player:
            self.figures, self.hand = _figures(view), holdings.hand(voice, view.viewer)
            self.my_areas = standings.areas(voice, view.realm(view.viewer), with_holder=False)
            self.tracks = standings.tracks(view, view.viewer)
            self.standing_orders = standings.standing_orders(view)

    def _cited(self) -> dict[str, str]:
        remarks = " ".join(" ".join([r.text, *r.details]) for r in self.review.orders)
        cited = {rule for part in self.story for entry in part.entries for rule in entry.rules}
        cited |= set(re.findall(r"[A-Z]\d+", remarks))
        return {rule: text for rule, text in rulebook().items() if rule in cited}


def _proofs(view: View, facts: list[Fact]) -> list[tuple[str, str]]:
    if not (audit := view.audit):
        return []
    used = next((fact.digest for fact in facts if isinstance(fact, OrdersUsed)), "")
    proofs = {
        "SHA-256 of the order file that was used for you": used,
        f"Head of the chain, at link {audit.link}": audit.head,
        "SHA-256 of the seed": audit.seed_hash,
        "The seed": audit.seed,
    }
    return [(name, value) for name, value in proofs.items() if value]


def _has_secrets(view: View, name: str) -> bool:
    player, company = view.players[name], view.company(name).values()
    cards = [player.tactics, player.quests, player.objective, *(hero.rewards for hero in company)]
    return any(cards)


def _subtitle(view: View) -> str:
    if view.viewer in view.players:
        reader = f"for {view.viewer}, of the {view.me.faction}"
    else:
        reader = "for the moderator, with every secret" if view.viewer == MODERATOR else "public"
    turn = "" if view.opening else f"Turn {view.next_turn - 1} of {view.rules.last_turn}. "
    return turn + ("Public report." if reader == "public" else f"Report {reader}.")


def _summary(view: View, voice: Voice) -> str:
    if view.winner:
        runes = count(view.runes(view.winner), "real rune")
        return f"The game is over: {voice.who(view.winner)} won, with {runes}."
    if view.viewer in view.players and view.me.out:
        return "You are out of the game, and no more orders are needed. You may follow it here."
    goal = count(view.rules.runes_to_win, "real rune")
    return f"To win, hold {goal}, or the most after turn {view.rules.last_turn}."


def _figures(view: View) -> list[tuple[int, str]]:
    realm = view.realm(view.viewer).values()
    counted = {
        "real rune": view.runes(view.viewer),
        "area": len(realm),
        "unit": sum(area.size for area in realm),
    }
    figures = [(n, count(n, noun).partition(" ")[2]) for noun, n in counted.items()]
    dials = [(view.me.dials[dial], str(dial)) for dial in RESOURCES]
    return [*figures, (view.me.influence, "influence"), *dials]


def _discards(view: View) -> str:
    gone = view.discards.fate
    left = Counter(destiny for n, destiny in view.pack.destinies.items() if n not in gone)
    rest = series(f"{left[destiny]} {destiny}" for destiny in reversed(DESTINIES))
    return (
        f"Fate cards discarded: {', '.join(map(str, sorted(gone))) or 'none'}. The deck has {rest}."
    )


def _reference(voice: Voice) -> dict[str, Grid]:
    view = voice.view
    tables = {
        "Order cards": standings.order_cards(view),
        "What the cities offer": standings.cities(view),
        "Cards that have been shown": holdings.open_cards(voice),
        **_of_the_pack(view.pack, tuple(player.faction for player in view.players.values())),
    }
    return {title: table for title, table in tables.items() if table.rows}


@lru_cache(maxsize=4)
def _of_the_pack(pack: Pack, factions: tuple[str, ...]) -> dict[str, Grid]:
    return {
        "Units": reference.units(pack, factions),
        "Dial tracks": reference.tracks(pack, factions),
        "Developments": reference.developments(pack, factions),
    }
