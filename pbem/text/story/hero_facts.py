"""Sentences for heroes, quests and rewards."""

from pbem.rules.events import heroes
from pbem.text.card_text import power_text
from pbem.text.catalogue import counted, say
from pbem.text.grammar import cited, series
from pbem.text.story.phrases import fate_cards, training
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import cards_of


def of_heroes(fact: heroes.Fact, voice: Voice) -> str:
    def owned(player: str, hero: str) -> dict[str, str]:
        return {"whose": voice.whose(player), "hero": voice.hero(hero)}

    match fact:
        case heroes.HeroJoined():
            return _joined(fact, voice)
        case heroes.HeroesSeen(player, seen):
            names = series(map(voice.hero, seen))
            if player == voice.me:
                return say("You were offered {heroes}.", heroes=names)
            return say("{player} was offered {heroes}.", player=player, heroes=names)
        case heroes.HeroMoved(player, hero, area, to, routed):
            if routed:
                return _fled(fact, voice)
            return say(
                "{Whose} hero {hero} went from {area} to {place}.",
                area=area,
                place=voice.place(to),
                **owned(player, hero),
            )
        case heroes.HeroHealed(player, hero, damage):
            if not damage:
                return say("{Whose} hero {hero} healed fully.", **owned(player, hero))
            return say(
                "{Whose} hero {hero} healed, but for {damage} damage.",
                damage=damage,
                **owned(player, hero),
            )
        case heroes.HeroWounded(player, hero, damage):
            return say(
                "{Whose} hero {hero} took {damage} damage.", damage=damage, **owned(player, hero)
            )
        case heroes.HeroTrained(player, hero, points):
            if not points:
                return say(
                    "{Whose} hero {hero} trained, and gained nothing.", **owned(player, hero)
                )
            return say(
                "{Whose} hero {hero} trained, and gained {points}.",
                points=training(points),
                **owned(player, hero),
            )
        case heroes.HeroDied(player, hero, area):
            return say("{Whose} hero {hero} died in {area}.", area=area, **owned(player, hero))
        case heroes.QuestTested():
            return _tested(fact, voice)
        case heroes.QuestDone(_, hero, quest):
            return say(
                "{Hero} completed the quest {quest}.",
                hero=voice.hero(hero),
                quest=voice.card(quest, "quests"),
            )
        case heroes.PowerUsed():
            return _power_used(fact, voice)
        case heroes.RewardsTaken(_, hero, number):
            return say(
                "{Hero} gained {rewards}.",
                hero=voice.hero(hero),
                rewards=cards_of("rewards", number),
            )
        case heroes.RewardsDropped(area, number):
            return counted(
                "{number} reward fell in {area}, for the next hero to find.",
                "{number} rewards fell in {area}, for the next hero to find.",
                number,
                area=area,
            )
        case heroes.RewardsTraded(player, rewards):
            return say(
                "{Who} traded {rewards} for a rune.",
                who=voice.who(player),
                rewards=series(cited(voice.card(reward, "rewards")) for reward in rewards),
            )
        case heroes.DuelBegan() | heroes.DuelRound() | heroes.DuelWounds() | heroes.DuelEnded():
            return ""  # they are the frame of a duel, in `fights`


def _joined(fact: heroes.HeroJoined, voice: Voice) -> str:
    slots = {"hero": voice.hero(fact.hero), "whom": voice.whom(fact.player), "area": fact.area}
    if fact.paid:
        return say("{Hero} joined {whom} in {area}, for {paid} influence.", paid=fact.paid, **slots)
    return say("{Hero} joined {whom} in {area}.", **slots)


def _fled(fact: heroes.HeroMoved, voice: Voice) -> str:
    hero = voice.hero(fact.hero)
    if fact.to == fact.area:
        return say("{Hero} had nowhere to flee, and stayed, routed.", hero=hero)
    return say("{Hero} fled to {area}, routed.", hero=hero, area=fact.to)


def _tested(fact: heroes.QuestTested, voice: Voice) -> str:
    slots = {
        "hero": voice.hero(fact.hero),
        "area": fact.area,
        "attribute": term("attribute", fact.attribute),
        "cards": fate_cards(fact.cards, voice),
    }
    if fact.passed:
        return say(
            "{Hero} tried a quest in {area}, a test of {attribute}, drew {cards}, and succeeded.",
            **slots,
        )
    return say(
        "{Hero} tried a quest in {area}, a test of {attribute}, drew {cards}, and failed.", **slots
    )


def _power_used(fact: heroes.PowerUsed, voice: Voice) -> str:
    hero = voice.hero(fact.hero)
    if not fact.reward:
        text = power_text(voice.pack.heroes[fact.hero])
        return say("{Hero} used an ability. ({card_text})", hero=hero, card_text=text)
    return say(
        "{Hero} used the {reward}. ({card_text})",
        hero=hero,
        reward=voice.card(fact.reward, "rewards"),
        card_text=power_text(voice.pack.rewards[fact.reward]),
    )
