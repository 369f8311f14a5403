"""Fills the rulebook's slots with the costs and limits that the engine plays by."""

from pbem.pack.fitness import HEROES_DEALT, QUESTS_EACH
from pbem.pack.terms import MOST_UNITS, TOP_OF_DIAL
from pbem.rules import economy, heroes, position
from pbem.rules.battle.rounds import CONQUER_BONUS, WALLS
from pbem.rules.marching import FAST_PACE, MOST_PARLEY, PACE
from pbem.text.catalogue import per_language
from pbem.text.page import REAL_RUNES
from pbem.text.rulebook import RULES
from pbem.text.words import cost, units


def rules_as_played(rules: position.Rules) -> dict[str, str]:
    """Each rule's text, by its id."""
    return _rulebook(rules.runes_to_win, rules.years, rules.last_turn)


@per_language
def _rulebook(runes_to_win: int, years: int, last_turn: int) -> dict[str, str]:
    figures = {
        "runes_to_win": REAL_RUNES(runes_to_win),
        "last_year": years,
        "last_turn": last_turn,
        "quests_dealt": QUESTS_EACH,
        "heroes_dealt": HEROES_DEALT,
        "most_units": units(MOST_UNITS),
        "top_of_dial": TOP_OF_DIAL,
        "strongholds": economy.STRONGHOLDS_EACH,
        "build_cost": cost(economy.BUILD_COST),
        "repair_cost": cost(economy.REPAIR_COST),
        "develop_cost": cost(economy.DEVELOP_COST),
        "autumn_influence": economy.AUTUMN_INFLUENCE,
        "diplomat_influence": economy.DIPLOMAT_INFLUENCE,
        "most_to_hire": economy.MOST_PAID_TO_HIRE,
        "most_discards": economy.MOST_DECOYS_DISCARDED,
        "pace": PACE,
        "fast_pace": FAST_PACE,
        "most_parley": MOST_PARLEY,
        "conquer_bonus": CONQUER_BONUS,
        "intact_walls": WALLS["intact"],
        "damaged_walls": WALLS["damaged"],
        "hero_steps": heroes.STEPS,
        "training_points": heroes.TRAINING_POINTS,
        "duel_rounds": heroes.DUEL_ROUNDS,
        "most_training": position.MOST_TRAINING,
        "most_heroes": position.MOST_HEROES,
        "most_quests": position.MOST_QUESTS,
        "most_tactics": position.MOST_TACTICS,
    }
    return {rule: text(**figures) for rule, text in RULES.items()}
