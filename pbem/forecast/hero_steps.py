"""A forecast's step for a quest's test or a duel, with its odds."""

from pbem.advice.known_deck import FRESH, KnownDeck
from pbem.advice.odds import destiny_odds
from pbem.forecast.duel_odds import duel_odds
from pbem.forecast.steering import Notes
from pbem.forecast.step import Step
from pbem.pack.terms import DESTINIES
from pbem.rules.events.heroes import DuelBegan, QuestTested
from pbem.text import hero_forecast as wording
from pbem.text.voice import Voice


def quest_text(test: QuestTested, notes: Notes, voice: Voice) -> str:
    return wording.quest_test(test, _chance(test, notes, voice, FRESH), voice)


def add_quest_odds(step: Step, test: QuestTested, notes: Notes, voice: Voice) -> None:
    deck = notes.trials[test.hero].deck
    fresh, informed = (_chance(test, notes, voice, known) for known in (FRESH, deck))
    step.figures |= {
        "hero": test.hero,
        "quest_percent": round(fresh, 1),
        "informed_quest_percent": round(informed, 1),
    }
    if deck.discards:
        step.details.append(wording.informed_quest_odds(informed))


def add_duel_odds(step: Step, began: DuelBegan, notes: Notes, voice: Voice) -> None:
    duel, deck = notes.duels[began.hero]
    fresh = informed = duel_odds(duel, FRESH)
    step.details.append(wording.duel_odds(began.hero, *fresh, voice))
    if deck.discards:
        informed = duel_odds(duel, deck)
        step.details.append(wording.informed_duel_odds(began.hero, *informed, voice))
    if duel.foe_is_hero and (unseen := voice.view.heroes[began.foe].rewards_count):
        step.details.append(wording.UNSEEN_REWARDS(unseen, foe=voice.hero(began.foe)))
    step.figures |= {
        "hero": began.hero,
        "duel_wins_percent": fresh.wins_percent,
        "duel_dies_percent": fresh.dies_percent,
        "informed_duel_wins_percent": informed.wins_percent,
        "informed_duel_dies_percent": informed.dies_percent,
    }


def _chance(test: QuestTested, notes: Notes, voice: Voice, deck: KnownDeck) -> float:
    odds, needs = (
        destiny_odds(voice.pack, len(test.cards), deck),
        notes.trials[test.hero].quest.needs,
    )
    return sum(odds[destiny] for destiny in DESTINIES[DESTINIES.index(needs) :])
