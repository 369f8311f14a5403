"""The game on one screen, for a player's first report."""

from collections.abc import Iterator

from pbem.pack.cards import SeasonCard
from pbem.pack.content import Pack
from pbem.rules.marching import FAST_PACE, PACE
from pbem.rules.position import Rules, season_of, year_of
from pbem.text.catalogue import Plural, say
from pbem.text.grammar import paragraph, series
from pbem.text.terms import term

_IN_YEARS = Plural("the {season} of year {years}", "the {season} of years {years}")


def primer(rules: Rules, pack: Pack) -> list[str]:
    return [
        say(
            "How to play: each season you send one of your order cards. Lower numbers go first, "
            "and played cards come back in spring."
        ),
        say(
            "A card has supremacy, and does more, if its number is higher than all that you have "
            "played this year. So start low."
        ),
        say(
            "Mobilize and Conquer march units up to {pace} steps, or {fast} if they are fast, but "
            "not over mountains or water, nor through other armies.",
            pace=PACE,
            fast=FAST_PACE,
        ),
        say(
            "A march puts your activation token where it ends. That pins your units there until "
            "spring, and you cannot march there again."
        ),
        say(
            "In winter each area feeds as many units as your food dial shows, and the rest "
            "starve. Harvest sets the dials to what your areas yield."
        ),
        paragraph(
            say(
                "You win at once with {goal} real runes in your areas. More come from your secret "
                "objective, shards that heroes win on quests, the Champion's trade of rewards, and "
                "taking a rival's. One that you gain comes with a decoy, which rivals cannot tell "
                "from it.",
                goal=rules.runes_to_win,
            ),
            *_from_season_cards(rules, pack),
        ),
    ]


def _from_season_cards(rules: Rules, pack: Pack) -> Iterator[str]:
    cards = list(pack.seasons.values()) if rules.events else []

    def turns(sort: list[SeasonCard]) -> str:
        """Those in which nothing but such a card can come."""
        years: dict[str, list[str]] = {}
        for turn in range(1, rules.last_turn + 1):
            season, year = season_of(turn), year_of(turn)
            due = [card for card in cards if card.season == season and year in card.years]
            if due and all(card in sort for card in due):
                years.setdefault(term("season", season), []).append(str(year))
        seasons: dict[tuple[str, ...], list[str]] = {}
        for name, numbers in years.items():
            seasons.setdefault(tuple(numbers), []).append(name)
        return series(
            _IN_YEARS(len(numbers), season=series(names), years=series(numbers))
            for numbers, names in seasons.items()
        )

    auctions = [card for card in cards if card.bid and _does(card, "rune")]
    if when := turns(auctions):
        yield say("A rune goes to the highest bidder in {seasons}.", seasons=when)
    if any(not card.years for card in auctions):
        yield say("A season card may put a rune up for bids.")
    stars = [card for card in cards if _does(card, "starfall")]
    if when := turns(stars):
        yield say("A real rune falls on open ground in {seasons}.", seasons=when)
    if any(not card.years for card in stars):
        yield say("A season card may let a real rune fall on open ground.")


def _does(card: SeasonCard, verb: str) -> bool:
    return any(effect.do == verb for effect in card.effects)
