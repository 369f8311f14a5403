"""The parts of a report, each worked out from the view alone. Templates lay them out."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from pbem.pack.content import Pack
from pbem.pack.terms import RESOURCES
from pbem.reports.grid import Grid
from pbem.reports.map.pieces import in_hand
from pbem.reports.sections import holdings, reference, standings
from pbem.reports.sections.headlines import headlines
from pbem.reports.sections.notices import notices
from pbem.reports.sections.review import Review, review
from pbem.reports.sections.story import story
from pbem.rules.events import Fact
from pbem.rules.events.orders import OrdersUsed
from pbem.text import page
from pbem.text.catalogue import per_language
from pbem.text.rule_figures import rules_as_played
from pbem.text.tallies import measured
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import amount, units
from pbem.view.planning import with_piece
from pbem.view.view import View


class Figure(NamedTuple):
    number: int
    caption: str
    in_words: str


class Report:
    """The tables are made only if they are asked for, since a mail has none."""

    def __init__(self, view: View) -> None:
        self._view, self._voice = view, (voice := Voice(view))
        facts = [event.fact for event in view.events]
        self.is_player = view.viewer in view.players and not view.setup_step
        """With a realm to tell of."""
        self.title, self.subtitle = page.title(view), page.subtitle(view)
        self.summary = page.summary(voice)
        self.story = story(voice, facts)
        # A history's pages look back, and so have no use for a briefing's warnings.
        self.briefing = view.briefing or self.headlines
        self.notices = list(notices(voice, facts))
        self.proofs = _proofs(view, facts)
        self.event, self.letters = holdings.coming_event(voice), holdings.letters(voice)
        self.review = review(voice, facts) if self.is_player else Review([], [], [])
        self.failures = sum(remark.failed for remark in self.review.orders)
        self.heroes, self.titles = holdings.heroes(voice), holdings.titles(view)
        # A view holds rivals' secret cards only for the moderator, or once the game is over.
        others = [n for n in view.players if n != view.viewer or not self.is_player]
        shown = [name for name in others if _has_secrets(view, name)]
        self.hands = {name: holdings.hand(voice, name) for name in shown}
        self.fate = reference.fate(view.pack, frozenset(view.discards.fate))
        self.discards = _discards(view)
        if self.is_player:
            self.figures, self.hand = _figures(view), holdings.hand(voice, view.viewer)
            self.my_areas = standings.areas(voice, view.realm(view.viewer), with_holder=False)
            self.tracks = standings.tracks(view, view.viewer)
            self.standing_orders = standings.standing_orders(voice)

    @cached_property
    def headlines(self) -> list[str]:
        return headlines(self._voice, [event.fact for event in self._view.events])

    @cached_property
    def players(self) -> Grid:
        return (standings.seats if self._view.setup_step else standings.players)(self._view)

    @cached_property
    def to_lay(self) -> list[Grid]:
        views = [with_piece(self._view, piece, is_alone=True) for piece in in_hand(self._view)]
        return [standings.areas(Voice(view), view.areas, with_holder=False) for view in views]

    @cached_property
    def other_areas(self) -> Grid:
        others = [code for code, a in self._view.areas.items() if a.owner != self._view.viewer]
        return standings.areas(self._voice, others, with_holder=True)

    @cached_property
    def reference(self) -> dict[str, Grid]:
        return _reference(self._voice)

    @cached_property
    def rules(self) -> dict[str, str]:
        """Those that the story and the review cite."""
        cited = self._cited()
        return {rule: text for rule, text in self._rulebook.items() if rule in cited}

    @cached_property
    def other_rules(self) -> dict[str, str]:
        return {rule: text for rule, text in self._rulebook.items() if rule not in self.rules}

    @cached_property
    def _rulebook(self) -> dict[str, str]:
        return rules_as_played(self._view.rules)

    def _cited(self) -> set[str]:
        told = {rule for part in self.story for entry in part.entries for rule in entry.rules}
        return told | {rule for remark in self.review.orders for rule in remark.rules}


def _proofs(view: View, facts: list[Fact]) -> list[tuple[str, str]]:
    if not (audit := view.audit):
        return []
    used = next((fact.digest for fact in facts if isinstance(fact, OrdersUsed)), "")
    proofs = [
        (page.ORDERS_DIGEST(), used),
        (page.CHAIN_HEAD(link=audit.link), audit.head),
        (page.SEED_DIGEST(), audit.seed_hash),
        (page.SEED(), audit.seed),
    ]
    return [(name, value) for name, value in proofs if value]


def _has_secrets(view: View, name: str) -> bool:
    player, company = view.players[name], view.company(name).values()
    cards = [player.tactics, player.quests, player.objective, *(hero.rewards for hero in company)]
    return any(cards)


def _figures(view: View) -> list[Figure]:
    realm, me = view.realm(view.viewer).values(), view.me
    runes, areas, size = view.runes(view.viewer), len(realm), sum(area.size for area in realm)
    stocks = [(me.influence, "offer", "influence")]
    stocks += [(me.dials[dial], "resource", dial) for dial in RESOURCES]
    return [
        Figure(runes, page.RUNES_CAPTION(runes), page.REAL_RUNES(runes)),
        Figure(areas, page.AREAS_CAPTION(areas), measured(areas, "areas")),
        Figure(size, page.UNITS_CAPTION(size), units(size)),
        *(Figure(n, term(kind, word), amount(n, kind, word)) for n, kind, word in stocks),
    ]


def _discards(view: View) -> str:
    gone = view.discards.fate
    left = Counter(destiny for n, destiny in view.pack.destinies.items() if n not in gone)
    return page.fate_deck(gone, left)


def _reference(voice: Voice) -> dict[str, Grid]:
    view = voice.view
    if view.setup_step:
        every = tuple(view.pack.factions)
        return {"factions": reference.factions(view.pack), **_of_the_pack(view.pack, every)}
    tables = {
        "order-cards": standings.order_cards(view),
        "city-offers": standings.cities(view),
        "shown-cards": holdings.open_cards(voice),
        **_of_the_pack(view.pack, tuple(player.faction for player in view.players.values())),
    }
    return {name: table for name, table in tables.items() if table.rows}


@per_language
def _of_the_pack(pack: Pack, factions: tuple[str, ...]) -> dict[str, Grid]:
    return {
        "units": reference.units(pack, factions),
        "dial-tracks": reference.tracks(pack, factions),
        "developments": reference.developments(pack, factions),
    }
