"""Sentences for marches, parleys, retreats and the blows of a battle."""

from pbem.rules.events import war
from pbem.rules.events.realm import Counts
from pbem.text.catalogue import Phrase, say
from pbem.text.grammar import paragraph, semicolons
from pbem.text.reasons import because
from pbem.text.story.phrases import fate_cards
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import army, some, unit_name

_PARLEYS = {
    "gold": Phrase("Gold: they became allies."),
    "grey": Phrase("Grey: they agreed to leave."),
    "red": Phrase("All red: they would not listen."),
}
_IN_VAIN = {
    "no-enemy": Phrase("no enemy unit was left"),
    "none-standing": Phrase("no enemy unit was standing"),
    "none-slow": Phrase("no standing enemy unit had initiative {number} or more"),
    "none-small": Phrase("the enemy had no triangle or rectangle"),
    "none-small-standing": Phrase("the enemy had no standing triangle or rectangle"),
    "all-of-shape": Phrase("the enemy had only {shapes}"),
    "no-enemy-of-shape": Phrase("the enemy had no {shapes}"),
    "too-few-standing": Phrase("fewer than {number} of its kind were standing"),
    "unhurt": Phrase("none of its kind there was wounded"),
    "no-sacrifice": Phrase("its side chose to make no sacrifice"),
    "none-to-sacrifice": Phrase("none of its kind was left standing to sacrifice"),
    "tough-already": Phrase("its kind had that much health already"),
    "none-of-shape": Phrase("that side had no {shapes}"),
    "none-routed": Phrase("that side had no routed unit"),
    "nobody-left": Phrase("that side had no unit left"),
    "no-walls": Phrase("there was no enemy stronghold with strength to lose"),
    "no-pieces": Phrase("there were no more pieces"),
    "no-further-card": Phrase("an extra card earns no further card"),
    "wild-hold-no-cards": Phrase("wild units hold no tactics cards"),
}


def of_war(fact: war.Fact, voice: Voice) -> str:
    who, whose = voice.who, voice.whose
    match fact:
        case war.Marched():
            return _marched(fact, voice)
        case war.Parleyed(player, _, units, paid, cards, best):
            talks = say(
                "{Who} paid {paid} influence to parley with {units}, and drew {cards}.",
                who=who(player),
                paid=paid,
                units=army(units),
                cards=fate_cards(cards, voice),
            )
            return paragraph(talks, _PARLEYS[best]())
        case war.Retreated(player, area, to, units):
            return say(
                "{Who} retreated from {area} to {to} with {units}, routed.",
                who=who(player),
                area=area,
                to=to,
                units=army(units),
            )
        case war.TooManyToStay(area, most):
            return say(
                "Only {number} units can stay in {area}, so the rest of the winners fell back.",
                number=most,
                area=area,
            )
        case war.Perished(player, area, units, reason):
            return say(
                "{Who} lost {units} at {area}: {reason}.",
                who=who(player),
                units=army(units),
                area=area,
                reason=because(reason),
            )
        case war.StrongholdFell():
            return _stronghold_fell(fact, voice)
        case war.StrongholdDamaged(area, player):
            return say(
                "{Whose} stronghold in {area} held, but was damaged.",
                whose=whose(player),
                area=area,
            )
        case war.SpecialUsed(player, unit):
            return say(
                "{Whose} {unit} used its special.", whose=whose(player), unit=unit_name(unit)
            )
        case war.Wounded(player, unit, damage, health):
            return say(
                "{Whose} {unit} was wounded ({damage} of {health}).",
                whose=whose(player),
                unit=unit_name(unit),
                damage=damage,
                health=health,
            )
        case war.Routed() | war.Destroyed():
            return casualties(fact, {fact.unit: 1}, voice)
        case war.Raised(player, unit, number):
            return say("{Who} raised {units}.", who=who(player), units=some(number, unit))
        case war.Toughened(_, unit, health):
            return say(
                "For this battle, each {unit} on that side had {health} health.",
                unit=unit_name(unit),
                health=health,
            )
        case war.Strengthened(player, number):
            return say("{Who} gained {number} strength.", who=who(player), number=number)
        case war.Regrouped(player, unit):
            return say("{Whose} {unit} stood up again.", whose=whose(player), unit=unit_name(unit))
        case war.Breached(strength):
            return say("The stronghold was breached, and counted {strength}.", strength=strength)
        case war.DefencesUsed(player, spent):
            if spent:
                return say(
                    "{Who} used the stronghold's defences, which were spent.", who=who(player)
                )
            return say("{Who} used the stronghold's defences.", who=who(player))
        case war.DefencesKept(player):
            return say("{Who} chose not to spend the stronghold's defences.", who=who(player))
        case war.InVain():
            return _in_vain(fact)
        case (
            war.BattleBegan() | war.ExchangeBegan() | war.Drew() | war.Struck() | war.BattleEnded()
        ):
            return ""  # they are the frame of a battle, in `fights`


def casualties(fact: war.Routed | war.Destroyed, units: Counts, voice: Voice) -> str:
    """One sentence for a run of facts like this one."""
    if isinstance(fact, war.Destroyed):
        return say("{Who} lost {units}.", who=voice.who(fact.player), units=army(units))
    return say("{Who} had {units} routed.", who=voice.who(fact.player), units=army(units))


def _in_vain(fact: war.InVain) -> str:
    why = _IN_VAIN[fact.reason](shapes=term("shapes", fact.shape), number=fact.number)
    if fact.in_part:
        return say("Part of that did nothing: {why}.", why=why)
    return say("That did nothing: {why}.", why=why)


def _marched(fact: war.Marched, voice: Voice) -> str:
    parties = semicolons(
        say("{units} from {area}", units=army(units), area=area)
        for area, units in fact.parties.items()
    )
    slots = {"who": voice.who(fact.player), "place": voice.place(fact.to), "parties": parties}
    if fact.token:
        return say("{Who} marched on {place} with {parties}.", **slots)
    return say("{Who} stepped into {place} with {parties}.", **slots)


def _stronghold_fell(fact: war.StrongholdFell, voice: Voice) -> str:
    slots = {"area": fact.area, "who": voice.who(fact.player)}
    if fact.razed:
        return say("The stronghold in {area} fell, and {who} razed it.", **slots)
    if fact.replaced:
        return say(
            "The stronghold in {area} fell, and {who} raised a damaged one in its place.", **slots
        )
    return say("The stronghold in {area} fell, and {who} had none left to put there.", **slots)
