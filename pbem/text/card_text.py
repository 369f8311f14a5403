"""Rules text, generated from effects, so that the two cannot disagree."""

from collections.abc import Iterable

from pbem.pack.cards import Objective, Power, Quest, Reward, SeasonCard, Tactic
from pbem.pack.content import Faction
from pbem.pack.effects import BOONS, Effect
from pbem.rules.battle.rounds import CONQUER_BONUS
from pbem.rules.economy import DEVELOP_COST, DIPLOMAT_INFLUENCE, MOST_PAID_TO_HIRE
from pbem.rules.order_cards import CARDS
from pbem.text.catalogue import Phrase, Term, per_language, say
from pbem.text.effects import effect_text
from pbem.text.grammar import in_quotes, noted, paragraph, series
from pbem.text.tallies import measured, most_of
from pbem.text.terms import term
from pbem.text.words import cost, some, spaced

_ORDER_CARDS = {
    "strategize": Phrase(
        "Any units and heroes each step to a neighbouring area that is yours or empty."
    ),
    "mobilize": Phrase("One march."),
    "conquer": Phrase("One march."),
    "harvest": Phrase("Set each dial to what your areas yield."),
    "recruit": Phrase("Gain every unit at or below one dial, at your strongholds."),
    "rally-support": Phrase("Take one offer from each of your cities."),
    "acquire-power": Phrase("Gain 1 influence for each influence space at or below your dials."),
    "fortify": Phrase("Build a stronghold, repair one, and move two rune tokens in secret."),
}
_WITH_SUPREMACY = {
    "strategize": Phrase("Draw a tactics card for each tactics space at or below your dials."),
    "mobilize": Phrase("A second march; one battle at most."),
    "conquer": Phrase("The defender's stronghold counts {bonus} less."),
    "harvest": Phrase("Collect from your developments; then you may build one for {cost}."),
    "recruit": Phrase("A second dial too."),
    "rally-support": Phrase("Pay 1 to {most} influence, see that many heroes, and keep one."),
    "acquire-power": Phrase("Take a title, by paying more than its price."),
}
_TIMINGS = {
    "order": Phrase("With your order card: {effects}."),
    "battle": Phrase("At the start of a battle: {effects}."),
    "attack": Phrase("At the start of a battle that you attack in: {effects}."),
    "defence": Phrase("At the start of a battle that you defend in: {effects}."),
    "summer": Phrase("In summer, before your heroes act: {effects}."),
}
_MOMENTS = {
    "stronghold": Phrase("As soon as this hero is at one of your strongholds: {effects}."),
    "quest": Phrase("When this hero completes a quest: {effects}."),
    "duel": Phrase("When this hero wins a duel: {effects}."),
}
_TESTS = {
    "gold": Phrase("In {area}, test {attribute}, needing gold."),
    "grey": Phrase("In {area}, test {attribute}, needing grey or gold."),
    "red": Phrase("In {area}, test {attribute}, needing any card."),
}
_THEN = Term("between effects that follow one another", "; then ")


@per_language
def order_card_text(card: str) -> tuple[str, str]:
    """What the card does, and what it adds with supremacy, if anything."""
    effect = _ORDER_CARDS[card]()
    if not (adds := _WITH_SUPREMACY.get(card)):
        return effect, ""
    return effect, adds(bonus=CONQUER_BONUS, cost=cost(DEVELOP_COST), most=MOST_PAID_TO_HIRE)


def special_text(effects: Iterable[Effect], unit: str) -> str:
    return _sentence(_in_turn(effect_text(effect, unit) for effect in effects))


def title_text(effects: Iterable[Effect]) -> str:
    return _sentence(_in_turn(map(effect_text, effects)))


def defences_text(faction: Faction) -> str:
    return _sentence(_defences(faction))


def developments(faction: Faction) -> dict[str, str]:
    return {
        "resources": say(
            "When you collect, raise the dial of something that the area yields by 1."
        ),
        "diplomat": say("When you collect, gain {number} influence.", number=DIPLOMAT_INFLUENCE),
        "training-ground": say("When you collect, draw a tactics card."),
        "defences": say(
            "When it is attacked, just before strength is counted: {effects}.",
            effects=_defences(faction),
        ),
    }


def _defences(faction: Faction) -> str:
    effects = _clauses(faction.defences)
    if faction.defences_spent:
        return say("you may discard it to {effects}", effects=effects)
    return effects


def tactic_text(card: Tactic) -> str:
    return _TIMINGS[card.when](effects=_clauses(card.effects))


def when_drawn(card: SeasonCard) -> str:
    season, years = term("season", card.season), series(map(str, sorted(card.years)), "or")
    return say("{season} of year {years}", season=season, years=years) if years else season


def season_text(card: SeasonCard) -> str:
    steps = [_clauses(card.effects)] if card.effects else []
    if options := [noted(in_quotes(spaced(n)), _clauses(e)) for n, e in card.choices.items()]:
        steps.append(say("choose {options}", options=series(options, "or")))
    if not steps:
        return say("Nothing happens.")
    effects = _in_turn(steps)
    if card.bid:
        return say("Bid influence. For the highest bidder: {effects}.", effects=effects)
    if card.most:
        return say(
            "For whoever has the most {things}, ties included: {effects}.",
            things=most_of(card.most),
            effects=effects,
        )
    if card.fewest:
        return say(
            "For whoever has the fewest {things}, ties included: {effects}.",
            things=most_of(card.fewest),
            effects=effects,
        )
    if not card.choices and all(effect.do in ("stir", "starfall") for effect in card.effects):
        return _sentence(effects)
    return say("For every player: {effects}.", effects=effects)


def power_text(power: Power) -> str:
    if not power.effects:
        return ""
    effects = _in_turn(effect_text(effect, hero=True) for effect in power.effects)
    if power.when == "always":
        return _sentence(effects)
    if isinstance(power, Reward) and power.spent:
        effects = say("discard this, and {effects}", effects=effects)
    if power.when in _MOMENTS:
        return _MOMENTS[power.when](effects=effects)
    if power.when in CARDS:
        card = term("order card", power.when)
        return say("After your {card}: {effects}.", card=card, effects=effects)
    return say("Each {season}: {effects}.", season=term("season", power.when), effects=effects)


def quest_text(quest: Quest) -> str:
    if quest.test:
        trial = _TESTS[quest.needs](area=quest.area, attribute=term("attribute", quest.test))
    else:
        trial = say("In {area}, win a duel with {foe}.", area=quest.area, foe=some(1, quest.foe))
    sentences = [trial]
    if quest.effects:
        effects = _in_turn(effect_text(effect, hero=True) for effect in quest.effects)
        sentences.append(say("Success also lets you {effects}.", effects=effects))
    if quest.wounds:
        sentences.append(say("Failure deals the hero {number} damage.", number=quest.wounds))
    return paragraph(*sentences)


def objective_text(objective: Objective) -> str:
    needs = series(measured(number, what) for what, number in objective.needs.items())
    return say("Have at least {things}.", things=needs)


def _sentence(effects: str) -> str:
    return say("{Effects}.", effects=effects)


def _clauses(effects: Iterable[Effect]) -> str:
    """A card's boons last only for the season, unlike a title's or a hero's."""
    return _in_turn(
        say("{boon} this season", boon=effect_text(e)) if e.do in BOONS else effect_text(e)
        for e in effects
    )


def _in_turn(clauses: Iterable[str]) -> str:
    return _THEN().join(clauses) or say("nothing happens")
