"""The frame of a battle or a duel: who fought, the rounds, and who won."""

from pbem.rules.events import cards, heroes, war
from pbem.rules.position import WILD
from pbem.text.card_text import defences_text, special_text, tactic_text
from pbem.text.catalogue import Phrase, Term, capital, counted, say
from pbem.text.grammar import paragraph, semicolons
from pbem.text.story.strengths import STRONGHOLDS, strength, walls
from pbem.text.voice import Voice
from pbem.text.words import army, some, unit_name

BATTLE_OF = Phrase("Battle of {place}")
DUEL_IN = Phrase("Duel in {place}")
BEFORE_THE_ROUNDS = Phrase("Before the first round")
ROUND = Phrase("Round {number}")
AFTER_THE_ROUNDS = Phrase("After the last round")
ONE_MORE_CARD = Phrase("It drew one more card.")

_DRAWERS = Term("the units that draw fate cards", "{Whose} {units}")
_BEAST = Term("a quest's foe in a duel", "The {unit}")


def forces(began: war.BattleBegan, voice: Voice) -> list[str]:
    guard = []
    if began.defenders:
        guard.append(army(began.defenders))
    if began.routed:
        guard.append(say("{units} already routed", units=army(began.routed)))
    if began.stronghold:
        guard.append(STRONGHOLDS[began.stronghold]())
    attacker, defender = voice.who(began.attacker), voice.who(began.defender)
    return [
        say("{Who} attacked with {units}.", who=attacker, units=army(began.attackers)),
        say("{Who} defended with {guard}.", who=defender, guard=semicolons(guard) or army({})),
    ]


def drawers(drew: war.Drew, voice: Voice) -> str:
    return _DRAWERS(whose=voice.whose(drew.player), units=unit_name(drew.unit, len(drew.cards)))


def struck(fact: war.Struck, drew: war.Drew, voice: Voice) -> str:
    """`drew` is those units' first draw, which has a card for each of them."""
    slots = {"whose": voice.whose(fact.player), "units": unit_name(fact.unit, len(drew.cards))}
    if fact.damage:
        return say("{Whose} {units} dealt {number} damage.", number=fact.damage, **slots)
    return counted(
        "{Whose} {units} dealt {number} rout.",
        "{Whose} {units} dealt {number} routs.",
        fact.routs,
        **slots,
    )


def battle_verdict(began: war.BattleBegan, ended: war.BattleEnded, voice: Voice) -> str:
    return paragraph(_winner(began, ended, voice), walls(ended, voice))


def _winner(began: war.BattleBegan, ended: war.BattleEnded, voice: Voice) -> str:
    attack = strength(ended.attack, ended.attack_bonus, voice)
    defence = strength(ended.defence, ended.defence_bonus, voice, began.stronghold)
    slots = {"who": voice.who(ended.winner), "attack": attack, "defence": defence}
    if ended.winner == began.attacker:
        return say("{Who} won, by strength {attack} to {defence}.", **slots)
    if sum(ended.attack.values()) == sum(ended.defence.values()):
        return say(
            "{Who} held, by strength {defence} to {attack}; the defender wins a tie.", **slots
        )
    return say("{Who} held, by strength {defence} to {attack}.", **slots)


def explained(fact: war.SpecialUsed | cards.TacticPlayed | war.DefencesUsed, voice: Voice) -> str:
    """The text of the special, card or defences."""
    if isinstance(fact, war.SpecialUsed):
        text = special_text(voice.pack.units[fact.unit].special, fact.unit)
    elif isinstance(fact, cards.TacticPlayed):
        text = tactic_text(voice.pack.tactics[fact.card])
    else:
        text = defences_text(voice.view.faction(fact.player))
    return say("({card_text})", card_text=text)


def duellists(began: heroes.DuelBegan, voice: Voice) -> tuple[str, str]:
    """The challenger and the foe, each named so as to open a line."""
    foe = _BEAST(unit=unit_name(began.foe)) if began.rival == WILD else voice.hero(began.foe)
    return capital(voice.hero(began.hero)), capital(foe)


def challenge(began: heroes.DuelBegan, voice: Voice) -> str:
    slots = {"whose": voice.whose(began.player), "hero": voice.hero(began.hero)}
    if began.rival == WILD:
        return say(
            "{Whose} hero {hero} challenged {unit}, for a quest.", unit=some(1, began.foe), **slots
        )
    return say(
        "{Whose} hero {hero} challenged {rivals} hero {foe}.",
        rivals=voice.whose(began.rival),
        foe=voice.hero(began.foe),
        **slots,
    )


def duel_wounds(began: heroes.DuelBegan, wounds: heroes.DuelWounds, voice: Voice) -> list[str]:
    hurt = [
        say("{Duellist} took {damage} damage.", duellist=name, damage=damage)
        for name, damage in zip(duellists(began, voice), wounds.taken, strict=True)
        if damage
    ]
    return hurt or [say("The armour held.")]


def duel_verdict(began: heroes.DuelBegan, ended: heroes.DuelEnded, voice: Voice) -> str:
    if not ended.winner:
        return say("Both fell.")
    challenger, foe = duellists(began, voice)
    foe_won = ended.foe_won or ended.winner != began.hero
    return say("{Duellist} won.", duellist=foe if foe_won else challenger)
