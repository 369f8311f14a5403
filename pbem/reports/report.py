"""The parts of a report, each worked out from the view alone. Templates lay them out."""

from pbem.reading.spelling import series
from pbem.reports import holdings, reference, standings
from pbem.reports.review import review
from pbem.reports.story import story
from pbem.reports.words import Voice, count, turn_name
from pbem.rules.aims import likely_rations
from pbem.view.view import MODERATOR, View


class Report:
    def __init__(self, view: View) -> None:
        voice, played = Voice(view), view.next_turn - 1
        self.is_player = view.viewer in view.players
        self.title = "The set-up" if view.opening else f"{turn_name(played).capitalize()}"
        self.subtitle = _subtitle(view)
        self.summary = _summary(view, voice)
        self.due = f"turn {view.next_turn}, the {turn_name(view.next_turn)}"
        self.story = story(voice)
        self.players, self.cities = standings.players(view), standings.cities(view)
        self.units = reference.units(view.pack, [seat.faction for seat in view.players.values()])
        self.event, self.letters = holdings.coming_event(voice), holdings.letters(voice)
        self.heroes, self.titles = holdings.heroes(voice), holdings.titles(view)
        self.discards = standings.discards(voice)
        # A view holds rivals' secret cards only for the moderator, or once the game is over.
        unveiled = view.players if view.winner or view.viewer == MODERATOR else ()
        self.hands = {name: holdings.hand(voice, name) for name in unveiled if name != view.viewer}
        others = [code for code, area in view.areas.items() if area.owner != view.viewer]
        self.other_areas = standings.areas(voice, others, with_holder=True)
        if self.is_player:
            self.review, self.hand = review(voice), holdings.hand(voice, view.viewer)
            self.my_areas = standings.areas(voice, view.realm(view.viewer), with_holder=False)
            self.order_cards = standings.order_cards(view)
            self.tracks = standings.tracks(view, view.viewer)
            self.standing_orders = standings.standing_orders(view)


def _subtitle(view: View) -> str:
    if view.viewer in view.players:
        reader = f"for {view.viewer}, of the {view.me.faction}"
    else:
        reader = "for the moderator, with every secret" if view.viewer == MODERATOR else "public"
    turn = "" if view.opening else f"Turn {view.next_turn - 1} of {view.rules.last_turn}. "
    return turn + ("Public report." if reader == "public" else f"Report {reader}.")


def _summary(view: View, voice: Voice) -> list[str]:
    if view.winner:
        runes = count(view.runes(view.winner), "real rune")
        return [f"The game is over: {voice.who(view.winner)} won, with {runes}."]
    goal = (
        f"To win, hold {count(view.rules.runes_to_win, 'real rune')}, "
        f"or the most after turn {view.rules.last_turn}."
    )
    if view.viewer not in view.players:
        return [f"{series(view.in_play)} are in play.", goal]
    if view.me.out:
        return ["You are out of the game, and no more orders are needed. You may follow it here."]
    realm = view.realm(view.viewer).values()
    holdings = [
        count(len(realm), "area"),
        count(sum(area.size for area in realm), "unit"),
        f"{view.me.influence} influence",
        count(view.runes(view.viewer), "real rune"),
    ]
    return [f"You have {series(holdings)}.", goal, *_warnings(view)]


def _warnings(view: View) -> list[str]:
    food = likely_rations(view, view.viewer)
    hungry = {code: area.size - food for code, area in view.realm(view.viewer).items()}
    if view.season in ("autumn", "winter") and (
        losses := [f"{excess} in {code}" for code, excess in hungry.items() if excess > 0]
    ):
        when = "before your card is played" if view.season == "winter" else "as things stand"
        return [f"Winter feeds {food} to an area, so units will starve {when}: {series(losses)}."]
    return []
