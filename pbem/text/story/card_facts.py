"""Sentences for season cards, tactics cards and objectives."""

from pbem.rules.events import cards
from pbem.text.card_text import objective_text, season_text
from pbem.text.catalogue import Phrase, Term, say
from pbem.text.effects import affected_text, aimed_text, boon_text
from pbem.text.grammar import cited, paragraph, series
from pbem.text.reasons import because
from pbem.text.story.phrases import scores
from pbem.text.voice import Voice
from pbem.text.words import cards_of, spaced

_HANDS = {
    "tactics": Phrase("{Whose} tactics: {cards}."),
    "quests": Phrase("{Whose} quests: {cards}."),
    "objectives": Phrase("{Whose} objective: {cards}."),
}
_NO_CARDS = Term("no cards", "none")


def of_cards(fact: cards.Fact, voice: Voice) -> str:
    who = voice.who
    match fact:
        case cards.EventBegan():
            return _event(fact, voice)
        case cards.BidsShown(bids):
            shown = say("The bids, all spent, were: {bids}.", bids=scores(bids, voice))
            return paragraph(shown, _highest_bidder(fact, voice))
        case cards.EffectChosen(player, choice):
            return say('{Who} chose "{choice}".', who=who(player), choice=spaced(choice))
        case cards.CardsDrawn():
            return _drawn(fact, voice)
        case cards.CardsSeen():
            return _seen(fact, voice)
        case cards.TacticPlayed(player, card):
            return say(
                "{Who} played the tactics card {card}.",
                who=who(player),
                card=voice.card(card, "tactics"),
            )
        case cards.TacticDiscarded(player, card):
            return say("{Who} discarded {card}.", who=who(player), card=voice.card(card, "tactics"))
        case cards.BoonGained(player, verb, amount):
            return say(
                "For {whom}, this season: {boon}.",
                whom=voice.whom(player),
                boon=boon_text(verb, amount, theirs=player != voice.me),
            )
        case cards.Aimed():
            return aimed_text(fact, voice)
        case cards.UnitsAffected():
            return affected_text(fact, voice)
        case cards.NothingToAimAt(player, _, reason):
            return say(
                "For {whom}, an effect did nothing: {why}.",
                whom=voice.whom(player),
                why=because(reason),
            )
        case cards.ObjectiveMet(player, objective):
            return say(
                "{Who} met the objective {objective}. ({card_text})",
                who=who(player),
                objective=voice.card(objective, "objectives"),
                card_text=objective_text(voice.pack.objectives[objective]),
            )


def _event(fact: cards.EventBegan, voice: Voice) -> str:
    card = voice.pack.seasons[fact.card]
    if not (card.most or card.fewest):
        return season_text(card)
    players = series(map(voice.whom, fact.players))
    return paragraph(season_text(card), say("That was {players}.", players=players))


def _highest_bidder(fact: cards.BidsShown, voice: Voice) -> str:
    who = voice.who(fact.winner)
    if not fact.decided_by:
        return say("{Who} won.", who=who)
    if fact.decided_by == "nobody":
        return say("{Who} won on a tie.", who=who)
    return say(
        "{Who} won on a tie, which {judge} decided.", who=who, judge=voice.who(fact.decided_by)
    )


def _drawn(fact: cards.CardsDrawn, voice: Voice) -> str:
    slots = {"who": voice.who(fact.player), "cards": cards_of(fact.deck, fact.amount)}
    if fact.amount < fact.wanted:
        return say("{Who} drew {cards}; the hand was full, or the deck empty.", **slots)
    return say("{Who} drew {cards}.", **slots)


def _seen(fact: cards.CardsSeen, voice: Voice) -> str:
    names = series(cited(voice.card(card, fact.deck)) for card in fact.cards) or _NO_CARDS()
    if not fact.drawn:
        return _HANDS[fact.deck](whose=voice.whose(fact.player), cards=names)
    if fact.deck == "rewards":
        return say("{Who} found {rewards}.", who=voice.who(fact.player), rewards=names)
    return say("{Who} drew {cards}.", who=voice.who(fact.player), cards=names)
