"""The odds of a parley, exactly, and of a battle, roughly."""

from pbem.advice.known_deck import known_deck
from pbem.advice.odds import destiny_odds, rough_chance
from pbem.pack.content import Pack
from pbem.reports.builder.controls import (
    Control,
    Field,
    blank,
    group,
    note,
    option,
    pick,
    unit_count,
    warning,
)
from pbem.reports.builder.prospects import Prospects
from pbem.reports.builder.tallies import BATTLES, INFLUENCE, all_of, at_least
from pbem.rules.battle.opening import Matchup
from pbem.rules.marching import MOST_PARLEY
from pbem.text import march_forecast
from pbem.text.builder import march_labels as labels
from pbem.text.builder.common_labels import CANNOT_PAY, cannot_march
from pbem.text.grammar import paragraph


def tenths_won(pack: Pack, match: Matchup) -> int:
    """From 1 to 9, since so few battles cannot show that anything is sure."""
    return max(1, min(9, round(10 * rough_chance(pack, match))))


def battle() -> Control:
    again = warning(cannot_march("second-battle"), needs=all_of(BATTLES))
    return group("", [again, note("", gives={BATTLES: 1})])


def parley(prospects: Prospects) -> Field:
    view = prospects.view
    prices = [unit_count(unit, MOST_PARLEY) for unit in view.pack.units if view.is_neutral(unit)]
    more = prospects.parts.cite(group(labels.PARLEY_PER(), prices, "parley_per", folded=True))
    offers = [
        option(
            str(paid),
            paid,
            [*_parley_odds(prospects, paid), more],
            gives={INFLUENCE: -paid},
            needs=all_of(at_least(INFLUENCE, paid)),
            failing=CANNOT_PAY(number="{number}"),
            tally=INFLUENCE,
        )
        for paid in range(1, MOST_PARLEY + 1)
    ]
    fight = blank(labels.FIGHT(), [battle()])
    hint = labels.PARLEY_HINT(number="{number}")
    paying = pick(labels.PARLEY(), "parley", offers, fight, hint=hint, tally=INFLUENCE)
    return prospects.parts.cite(paying)


def _parley_odds(prospects: Prospects, paid: int) -> list[Control]:
    deck, notes = known_deck(prospects.view), []
    for _, view, clauses in prospects.aids.ways("diplomacy"):
        cards = paid + view.boon(view.viewer, "diplomacy")
        informed = destiny_odds(view.pack, cards, deck)
        words = paragraph(
            march_forecast.parley_odds(paid, destiny_odds(view.pack, cards)),
            march_forecast.informed_parley_odds(informed) if deck.discards else "",
        )
        needs = all_of(at_least(INFLUENCE, 0), *clauses)
        notes.append(note(words, tone="odds", offline=True, needs=needs))
    return notes
