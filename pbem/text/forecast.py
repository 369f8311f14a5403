"""A rehearsal's facts in the present tense. Nothing that was mere chance is told."""

from pbem.pack.terms import RESOURCES
from pbem.rules.economy import BUILD_COST, DEVELOP_COST, REPAIR_COST
from pbem.rules.events import AnyFact, Fact, cards, heroes, realm
from pbem.rules.events.orders import Chose, ConditionUnmet, HeroPassedOver
from pbem.rules.position import WILD
from pbem.text.catalogue import Phrase, say
from pbem.text.conditions import failed_condition
from pbem.text.effects import affected_forecast, aimed_forecast, boon_text
from pbem.text.grammar import commas, paragraph, semicolons, series
from pbem.text.reasons import because
from pbem.text.story.phrases import parties_in, training
from pbem.text.talk import readers_named
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import amount, army, cards_of, cost, some, spaced
from pbem.view.view import MODERATOR

ASKS_TO_WAIT = Phrase("You ask that the season wait for its deadline, if it has one.")
TAKES_NO_TITLE = Phrase("You take no title, since [acquire-power] is still behind a #.")
_WINDFALLS = (
    realm.InfluenceChanged,
    realm.DialChanged,
    realm.UnitsGained,
    cards.CardsDrawn,
    cards.BoonGained,
)


def foretold(fact: Fact, voice: Voice, cause: str) -> str:
    """It is empty for a fact that a forecast does not tell."""
    if getattr(fact, "player", voice.me) != voice.me:
        return _to_a_rival(fact, voice) if cause.startswith(f"{voice.me}:") else ""
    return (
        _realm(fact, voice)
        or _heroes(fact, voice)
        or _cards(fact, voice)
        or _held_back(fact, voice)
    )


def with_its_cause(step: str, fact: Fact, voice: Voice, cause: str) -> str:
    """What a player gains or loses by an order follows that order's step; the rest needs a name."""
    if not isinstance(fact, _WINDFALLS):
        return step
    if cause == "event":
        card = voice.card(voice.view.season_card, "seasons")
        return say("From the season's card, {card}: {step}", card=card, step=step)
    return say("As in every autumn: {step}", step=step) if cause == "autumn" else step


def message_goes(to: list[str], at_once: bool) -> str:
    """The text follows."""
    readers = readers_named(to)
    if at_once or to == [MODERATOR]:
        return say("Your message goes at once to {readers}:", readers=readers)
    return say("Your message goes to {readers}:", readers=readers)


def _realm(fact: AnyFact, voice: Voice) -> str:
    match fact:
        case realm.CardBegan(_, card, supremacy):
            name = term("order card", card)
            if supremacy:
                return say("You play {card}, which has supremacy.", card=name)
            return say("You play {card}, which does not have supremacy.", card=name)
        case realm.Redeployed(_, stronghold, parties):
            changes = parties_in(parties)
            if stronghold:
                changes.insert(0, say("your stronghold in {area}", area=stronghold))
            return say("You set up with {changes}.", changes=semicolons(changes))
        case realm.Starved(_, area, lost, food):
            return say(
                "With food for {food}, you lose {units} to hunger in {area}.",
                food=food,
                units=army(lost),
                area=area,
            )
        case realm.InfluenceChanged(_, change, total):
            slots = {"number": abs(change), "total": total}
            if change < 0:
                return say("You pay {number} influence, and have {total}.", **slots)
            return say("You gain {number} influence, and have {total}.", **slots)
        case realm.DialChanged(_, resource, _, total):
            dial = term("resource", resource)
            return say("Your {resource} dial goes to {total}.", resource=dial, total=total)
        case realm.Harvested(_, before, after):
            return say(
                "Your dials go from {before} to {after}.",
                before=_dials(before),
                after=_dials(after),
            )
        case realm.UnitsGained(_, area, gained):
            return say("You gain {units} in {area}.", units=army(gained), area=area)
        case realm.UnitsNotGained(_, missed, reason):
            why = because(reason, past=False)
            return say("You cannot take {units}: {reason}.", units=army(missed), reason=why)
        case realm.Built(_, area):
            return say(
                "You build a stronghold in {area}, for {cost}.", area=area, cost=cost(BUILD_COST)
            )
        case realm.StrongholdGivenUp(_, area):
            return say("You give up your stronghold in {area}.", area=area)
        case realm.Repaired(_, area):
            return say(
                "You repair the stronghold in {area}, for {cost}.",
                area=area,
                cost=cost(REPAIR_COST),
            )
        case realm.Developed(_, area, development):
            return say(
                "You develop {development} in {area}, for {cost}.",
                development=term("development", development),
                area=area,
                cost=cost(DEVELOP_COST),
            )
        case realm.TitleTaken(_, title, paid):
            name = voice.card(title, "titles")
            return say(
                "You take the title of {title}, for {paid} influence.", title=name, paid=paid
            )
        case realm.RunesMoved(_, areas):
            return say(
                "Rivals see only that you took up the rune tokens of {areas}.", areas=series(areas)
            )
        case realm.RuneFell(area):
            return say("A real rune falls in {area}.", area=area)
        case realm.RuneGained(_, []):
            return say("You gain a rune, and hide tokens in no area.")
        case realm.RuneGained(_, areas):
            return say("You gain a rune, and hide tokens in {areas}.", areas=series(areas))
        case realm.ControlChanged(area, _, voice.me):
            return say("You give up {area}, where none of your faction stays.", area=area)
        case realm.AlliesLost(_, area, allies):
            return say(
                "Left alone in {area}, your allies turn wild: {units}.",
                area=area,
                units=army(allies),
            )
    return ""


def _dials(levels: realm.Counts) -> str:
    return commas(amount(levels.get(dial, 0), "resource", dial) for dial in RESOURCES)


def _heroes(fact: AnyFact, voice: Voice) -> str:
    name = voice.hero
    match fact:
        case heroes.HeroJoined(_, hero, area, 0):
            return say("{Hero} begins in {area}.", hero=name(hero), area=area)
        case heroes.HeroJoined(_, _, area, paid):
            return say(
                "You pay {paid} influence for a hero, who joins you in {area}.",
                paid=paid,
                area=area,
            )
        case heroes.HeroMoved(_, hero, area, to, False):
            return say("{Hero} goes from {area} to {to}.", hero=name(hero), area=area, to=to)
        case heroes.HeroHealed(_, hero):
            return say("{Hero} heals.", hero=name(hero))
        case heroes.RewardsTaken(_, hero, number):
            return say(
                "{Hero} gains {rewards}.", hero=name(hero), rewards=cards_of("rewards", number)
            )
        case heroes.HeroWounded(_, hero, damage):
            return say("{Hero} takes {damage} damage.", hero=name(hero), damage=damage)
        case heroes.HeroTrained(_, hero, points):
            if gains := training(points):
                return say("{Hero} trains, and gains {points}.", hero=name(hero), points=gains)
            return say("{Hero} trains, and gains nothing.", hero=name(hero))
        case heroes.DuelBegan(_, hero, rival, foe):
            if rival == WILD:
                return say("{Hero} duels with {unit}.", hero=name(hero), unit=some(1, foe))
            return say("{Hero} duels with {foe}, if still there.", hero=name(hero), foe=name(foe))
    return ""


def _cards(fact: AnyFact, voice: Voice) -> str:
    match fact:
        case cards.BidsShown(bids, winner):
            bid = say("You bid, and spend, {bid} influence.", bid=bids[voice.me])
            if winner == voice.me:
                return paragraph(bid, say("If nobody else bids, you win it."))
            return paragraph(bid, say("If nobody else bids, {player} wins it.", player=winner))
        case cards.EffectChosen(_, choice):
            return say('For the season\'s card you choose "{choice}".', choice=spaced(choice))
        case cards.CardsDrawn(_, deck, number):
            return say("You draw {cards}.", cards=cards_of(deck, number))
        case cards.TacticPlayed(_, card):
            return say("You play the tactics card {card}.", card=voice.card(card, "tactics"))
        case cards.TacticDiscarded(_, card):
            return say("You discard {card}.", card=voice.card(card, "tactics"))
        case cards.BoonGained(_, verb, number):
            return say("This season: {boon}.", boon=boon_text(verb, number))
        case cards.Aimed():
            return aimed_forecast(fact, voice)
        case Chose("choose-dial", _, [dial], source="default"):
            return say(
                "You leave a dial unpicked, so the game takes {resource}.",
                resource=voice.name(dial),
            )
        case cards.UnitsAffected():
            return affected_forecast(fact, voice)
        case cards.ObjectiveMet(_, objective):
            name = voice.card(objective, "objectives")
            return say("You meet your objective, {objective}.", objective=name)
        case Chose("swap-runes", _, choice):
            if choice == ["True"]:
                return say("You put the two rune tokens back swapped.")
            return say("You put the two rune tokens back as they were.")
    return ""


def _held_back(fact: AnyFact, voice: Voice) -> str:
    match fact:
        case HeroPassedOver(hero, number, reason):
            return _errand_not_followed(hero, number, because(reason, past=False), voice)
        case ConditionUnmet("hero", hero, number):
            why = failed_condition(fact, voice, past=False)
            return _errand_not_followed(hero, number, why, voice)
        case ConditionUnmet("tactic", card):
            why = failed_condition(fact, voice, past=False)
            return say("You hold {card} back: {why}.", card=voice.card(card, "tactics"), why=why)
    return ""


def _errand_not_followed(name: str, number: int, why: str, voice: Voice) -> str:
    slots = {"hero": voice.hero(name), "why": why}
    if number:
        return say("Order {number} for {hero} is not followed: {why}.", number=number, **slots)
    return say("The order for {hero} is not followed: {why}.", **slots)


def _to_a_rival(fact: AnyFact, voice: Voice) -> str:
    match fact:
        case realm.DialChanged(player, resource, _, total):
            return say(
                "{Whose} {resource} dial falls to {total}.",
                whose=voice.whose(player),
                resource=term("resource", resource),
                total=total,
            )
        case cards.UnitsAffected():
            return affected_forecast(fact, voice)
    return ""
