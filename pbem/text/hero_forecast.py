"""What a forecast says of the odds of a quest or a duel."""

from pbem.rules.events.heroes import QuestTested
from pbem.text.catalogue import Plural, counted, say
from pbem.text.grammar import percentage
from pbem.text.terms import term
from pbem.text.voice import Voice

UNSEEN_REWARDS = Plural(
    "{Foe} has {number} reward that you have not seen, which is not counted.",
    "{Foe} has {number} rewards that you have not seen, which are not counted.",
)


def quest_test(test: QuestTested, percent: float, voice: Voice) -> str:
    return counted(
        "{Hero} tests {attribute} with {number} card, "
        "and completes the quest {chance} of the time.",
        "{Hero} tests {attribute} with {number} cards, "
        "and completes the quest {chance} of the time.",
        len(test.cards),
        hero=voice.hero(test.hero),
        attribute=term("attribute", test.attribute),
        chance=percentage(round(percent)),
    )


def informed_quest_odds(percent: float) -> str:
    return say(
        "More exactly, given the fate cards already drawn, the chance is {chance}.",
        chance=percentage(round(percent)),
    )


def duel_odds(hero: str, wins: float, dies: float, voice: Voice) -> str:
    return say(
        "{Hero} wins {wins} of the time, and dies {dies} of the time.",
        hero=voice.hero(hero),
        wins=percentage(wins),
        dies=percentage(dies),
    )


def informed_duel_odds(hero: str, wins: float, dies: float, voice: Voice) -> str:
    return say(
        "More exactly, given the fate cards already drawn, "
        "{hero} wins {wins} of the time, and dies {dies} of the time.",
        hero=voice.hero(hero),
        wins=percentage(wins),
        dies=percentage(dies),
    )
