"""The rehearsal's other facts in the present tense. Nothing that was mere chance is told."""

from pbem.advice.odds import destiny_odds
from pbem.pack.terms import ATTRIBUTES, DESTINIES, RESOURCES
from pbem.reading.spelling import series
from pbem.rules.events import Fact, cards, heroes, realm
from pbem.rules.events.orders import Chose
from pbem.text.card_text import boon_text
from pbem.text.reasons import because
from pbem.text.voice import Voice
from pbem.text.words import amounts, army, count, one, spaced


def foretold(fact: Fact, voice: Voice, cause: str) -> str:
    me = voice.view.viewer
    if getattr(fact, "player", me) != me:
        return _to_a_rival(fact, voice) if cause.startswith(f"{me}:") else ""
    return _realm(fact, voice) or _heroes(fact, voice) or _cards(fact, voice)


def _realm(fact: Fact, voice: Voice) -> str:
    match fact:
        case realm.Redeployed(_, stronghold, parties):
            changes = [f"your stronghold in {stronghold}"] if stronghold else []
            changes += [f"{army(units)} in {code}" for code, units in parties.items()]
            return f"you set up with {'; '.join(changes)}."
        case realm.Starved(_, area, units, food):
            return f"with food for {food}, you lose {army(units)} to hunger in {area}."
        case realm.InfluenceChanged(_, amount, total):
            return (
                f"you {'pay' if amount < 0 else 'gain'} {abs(amount)} influence, and have {total}."
            )
        case realm.DialChanged(_, resource, _, total):
            return f"your {resource} dial goes to {total}."
        case realm.Harvested(_, before, after):
            return (
                f"your dials go from {amounts(before, RESOURCES)} to {amounts(after, RESOURCES)}."
            )
        case realm.UnitsGained(_, area, units):
            return f"you gain {army(units)} in {area}."
        case realm.UnitsNotGained(_, units, reason):
            return f"you cannot take {army(units)}: {because(reason, past=False)}."
        case realm.Built(_, area):
            return f"you build a stronghold in {area}, for 1 wood and 1 ore."
        case realm.Repaired(_, area):
            return f"you repair the stronghold in {area}, for 1 ore."
        case realm.Developed(_, area, development):
            return f"you develop {spaced(development)} in {area}, for 1 wood."
        case realm.TitleTaken(_, title, paid, _):
            return f"you take the title of {voice.card(title, 'titles')}, for {paid} influence."
        case realm.RunesMoved(_, areas):
            return f"rivals see only that you took up the rune tokens of {series(areas)}."
        case realm.RuneGained(_, areas):
            return f"you gain a rune, and hide tokens in {series(areas) or 'no area'}."
        case realm.ControlChanged(area, _, voice.view.viewer):
            return f"you give up {area}, where none of your faction stays."
        case realm.AlliesLost(_, area, units):
            return f"left alone in {area}, your allies turn wild: {army(units)}."
    return ""


def _heroes(fact: Fact, voice: Voice) -> str:
    match fact:
        case heroes.HeroJoined(_, hero, area, paid):
            if paid:
                return f"you pay {paid} influence for a hero, who joins you in {area}."
            return f"{voice.hero(hero)} begins in {area}."
        case heroes.HeroMoved(_, hero, area, to, False):
            return f"{voice.hero(hero)} goes from {area} to {to}."
        case heroes.HeroHealed(_, hero, _):
            return f"{voice.hero(hero)} heals."
        case heroes.HeroWounded(_, hero, amount):
            return f"{voice.hero(hero)} takes {amount} damage."
        case heroes.HeroTrained(_, hero, points):
            gains = series(f"{points[what]} {what}" for what in ATTRIBUTES if what in points)
            return f"{voice.hero(hero)} trains, and gains {gains or 'nothing'}."
        case heroes.QuestTested(_, hero, area, attribute, drawn, _):
            quests = [voice.pack.quests[name] for name in voice.view.me.quests]
            needs = next((q.needs for q in quests if (q.area, q.test) == (area, attribute)), "grey")
            odds = destiny_odds(voice.pack, len(drawn))
            chance = sum(odds[destiny] for destiny in DESTINIES[DESTINIES.index(needs) :])
            test = f"{voice.hero(hero)} tests {attribute} with {count(len(drawn), 'card')}"
            return f"{test}, and completes the quest {chance:.0f}% of the time."
        case heroes.DuelBegan(_, hero, rival, foe, _):
            other = one(spaced(foe)) if rival == "wild" else f"{voice.hero(foe)}, if still there"
            return f"{voice.hero(hero)} duels with {other}."
    return ""


def _cards(fact: Fact, voice: Voice) -> str:
    match fact:
        case cards.BidsShown(bids, winner, _):
            outcome = "you win it" if winner == voice.view.viewer else f"{winner} wins it"
            bid = bids[voice.view.viewer]
            return f"you bid, and spend, {bid} influence. If nobody else bids, {outcome}."
        case cards.EffectChosen(_, choice):
            return f'for the season\'s card you choose "{spaced(choice)}".'
        case cards.CardsDrawn(_, deck, amount, _):
            return f"you draw {count(amount, 'tactics card' if deck == 'tactics' else 'quest')}."
        case cards.TacticPlayed(_, card):
            return f"you play the tactics card {voice.card(card, 'tactics')}."
        case cards.TacticDiscarded(_, card):
            return f"you discard {voice.card(card, 'tactics')}."
        case cards.BoonGained(_, verb, amount):
            return f"this season, {boon_text(verb, amount)}."
        case cards.Aimed(_, _, target):
            return f"the card is aimed at {target}."
        case cards.UnitsAffected(_, verb, area, units):
            return f"you {'rally' if verb == 'rally' else 'lose'} {army(units)} in {area}."
        case cards.ObjectiveMet(_, objective):
            return f"you meet your objective, {voice.card(objective, 'objectives')}."
        case Chose("swap-runes", _, choice):
            how = "swapped" if choice == ["True"] else "as they were"
            return f"you put the two rune tokens back {how}."
    return ""


def _to_a_rival(fact: Fact, voice: Voice) -> str:
    match fact:
        case realm.DialChanged(player, resource, _, total):
            return f"{player}'s {resource} dial falls to {total}."
        case cards.UnitsAffected(player, _, area, units):
            return f"{count(sum(units.values()), 'unit')} of {voice.who(player)} in {area}: routed."
    return ""
