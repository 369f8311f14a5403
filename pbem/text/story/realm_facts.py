"""Sentences for the set-up, the year and the peaceful order cards."""

from pbem.pack.terms import MOST_UNITS, RESOURCES
from pbem.rules.economy import BUILD_COST, DEVELOP_COST, REPAIR_COST
from pbem.rules.events import realm
from pbem.text import setup
from pbem.text.catalogue import Phrase, Term, counted, say
from pbem.text.grammar import noted, paragraph, semicolons, series
from pbem.text.reasons import because
from pbem.text.story.phrases import parties_in, scores
from pbem.text.terms import term
from pbem.text.voice import Voice
from pbem.text.words import amount, army, card_name, cost, rendered, spaced, units

_SEASONS = {
    "spring": Phrase(
        "Activation tokens are removed, order cards return, and routed units stand again."
    ),
    "winter": Phrase("The water froze, and the armies had to be fed."),
}
_OFFERS = {
    "units": Phrase("{Who} asked {city} for troops."),
    "influence": Phrase("{Who} asked {city} for influence."),
    "tactics": Phrase("{Who} asked {city} for counsel."),
    "quests": Phrase("{Who} asked {city} for news."),
}
_DEVELOPMENTS = {
    "resources": Term("one development", "resources"),
    "diplomat": Term("one development", "a diplomat"),
    "training-ground": Term("one development", "a training ground"),
    "defences": Term("one development", "defences"),
}


def of_realm(fact: realm.Fact, voice: Voice) -> str:
    who, whose = voice.who, voice.whose
    match fact:
        case realm.Seated(player, faction, card):
            return say(
                "{Who} drew fate card {card}, and took the {faction}.",
                who=who(player),
                card=card,
                faction=spaced(faction),
            )
        case realm.TileLaid() | realm.HomeLaid() | realm.MapLifted():
            return setup.happening(fact, voice)
        case realm.Redeployed():
            return _redeployed(fact, voice)
        case realm.Absent(player):
            return say("{Who} had no valid orders, so the steward stood in.", who=who(player))
        case realm.SeasonEffect(season):
            return _SEASONS[season]() if season in _SEASONS else ""
        case realm.FateReshuffled():
            return say("The fate deck was reshuffled.")
        case realm.Starved(player, area, lost, food):
            return say(
                "With food for {food}, {who} lost {units} to hunger in {area}.",
                food=food,
                who=who(player),
                units=army(lost),
                area=area,
            )
        case realm.CardNotReached(player, card):
            return say(
                "{Whose} {card} was never resolved.", whose=whose(player), card=card_name(card)
            )
        case realm.Eliminated(player):
            if player == voice.me:
                return say("With no area left, you were out of the game.")
            return say("With no area left, {player} was out of the game.", player=player)
        case realm.Won():
            return _won(fact, voice)
        case realm.InfluenceChanged():
            return _influence(fact, voice)
        case realm.DialChanged():
            return _dial(fact, voice)
        case realm.Harvested():
            return _harvested(fact, voice)
        case realm.UnitsGained(player, area, gained):
            return say(
                "{Who} gained {units} in {area}.", who=who(player), units=army(gained), area=area
            )
        case realm.UnitsNotGained(player, missed, reason):
            return say(
                "{Who} could not take {units}: {reason}.",
                who=who(player),
                units=army(missed),
                reason=because(reason),
            )
        case realm.Crowded(player, area, lost):
            return say(
                "{area} could hold only {most}, so {who} lost {units}.",
                area=area,
                most=units(MOST_UNITS),
                who=who(player),
                units=army(lost),
            )
        case realm.OfferTaken(player, area, offer):
            return _OFFERS[offer](who=who(player), city=_city(area, voice))
        case realm.Built(player, area):
            return say(
                "{Who} built a stronghold in {place}, for {cost}.",
                who=who(player),
                place=voice.place(area),
                cost=cost(BUILD_COST),
            )
        case realm.StrongholdGivenUp(player, area):
            return say(
                "{Who} gave up the stronghold in {place}.", who=who(player), place=voice.place(area)
            )
        case realm.Repaired(player, area):
            return say(
                "{Who} repaired the stronghold in {place}, for {cost}.",
                who=who(player),
                place=voice.place(area),
                cost=cost(REPAIR_COST),
            )
        case realm.Developed(player, area, development):
            return say(
                "{Who} added {development} to the stronghold in {area}, for {cost}.",
                who=who(player),
                development=_DEVELOPMENTS[development](),
                area=area,
                cost=cost(DEVELOP_COST),
            )
        case realm.Collected(player, area, development):
            return say(
                "{Who} collected from the {development} in {area}.",
                who=who(player),
                development=term("development", development),
                area=area,
            )
        case realm.TitleTaken():
            return _title_taken(fact, voice)
        case realm.RunesMoved(player, areas):
            return say(
                "{Who} took up the rune tokens of {areas}, and put them back.",
                who=who(player),
                areas=series(areas),
            )
        case realm.RuneSeen():
            return _rune_seen(fact, voice)
        case realm.RuneFell(area):
            return say("A real rune fell in {area}.", area=voice.place(area))
        case realm.RuneGained():
            return _rune_gained(fact, voice)
        case realm.DecoyDiscarded(player, area):
            return say("{Who} discarded the decoy in {area}.", who=who(player), area=area)
        case realm.ControlChanged():
            return _control(fact, voice)
        case realm.AlliesLost(player, area, allies):
            return say(
                "Left alone in {area}, {whose} allies turned wild: {units}.",
                area=area,
                whose=whose(player),
                units=army(allies),
            )
        case realm.CardBegan():
            return ""  # it is a chapter's title
        case realm.Message():
            return ""  # messages have a section of their own


def _redeployed(fact: realm.Redeployed, voice: Voice) -> str:
    changes = parties_in(fact.parties)
    if fact.stronghold:
        changes.insert(0, say("the stronghold in {area}", area=fact.stronghold))
    return say(
        "{Who} rearranged the home realm: {changes}.",
        who=voice.who(fact.player),
        changes=semicolons(changes),
    )


def _won(fact: realm.Won, voice: Voice) -> str:
    who = voice.who(fact.player)
    if fact.how == "runes":
        return counted(
            "{Who} held {number} real rune, and won the game.",
            "{Who} held {number} real runes, and won the game.",
            fact.runes[fact.player],
            who=who,
        )
    if fact.how == "time":
        ending = say(
            "The last winter was over, and {who} won. Real runes: {scores}.",
            who=who,
            scores=scores(fact.runes, voice),
        )
        is_tied = list(fact.runes.values()).count(fact.runes[fact.player]) > 1
        tie = say("A tie goes to most influence, then to the higher starting influence.")
        return paragraph(ending, tie if is_tied else "")
    if fact.player == voice.me:
        return say("You were the last one left, and won the game.")
    return say("{player} was the last one left, and won the game.", player=fact.player)


def _influence(fact: realm.InfluenceChanged, voice: Voice) -> str:
    slots = {"who": voice.who(fact.player), "number": abs(fact.amount), "total": fact.total}
    if fact.amount > 0:
        return say("{Who} gained {number} influence (now {total}).", **slots)
    if fact.amount < 0:
        return say("{Who} lost {number} influence (now {total}).", **slots)
    return say("{Who} gained no influence (now {total}).", **slots)


def _dial(fact: realm.DialChanged, voice: Voice) -> str:
    resource = term("resource", fact.resource)
    slots = {"whose": voice.whose(fact.player), "resource": resource, "total": fact.total}
    if fact.amount > 0:
        return say("{Whose} {resource} dial rose to {total}.", **slots)
    if fact.amount < 0:
        return say("{Whose} {resource} dial fell to {total}.", **slots)
    return say("{Whose} {resource} dial stayed at {total}.", **slots)


def _harvested(fact: realm.Harvested, voice: Voice) -> str:
    def dial(resource: str) -> str:
        before, after = fact.before.get(resource, 0), fact.after.get(resource, 0)
        now = amount(after, "resource", resource)
        return now if before == after else say("{now} (from {before})", now=now, before=before)

    dials = series(map(dial, RESOURCES))
    return say("{Whose} dials were set to {dials}.", whose=voice.whose(fact.player), dials=dials)


def _city(area: str, voice: Voice) -> str:
    city = voice.view.areas[area].city
    if city and city.name:
        return noted(rendered(city.name), area)
    return say("the city in {area}", area=area)


def _title_taken(fact: realm.TitleTaken, voice: Voice) -> str:
    title = voice.card(fact.title, "titles")
    slots = {"who": voice.who(fact.player), "title": title, "paid": fact.paid}
    if fact.before in ("", fact.player):
        return say("{Who} took the title of {title}, for {paid} influence.", **slots)
    return say(
        "{Who} took the title of {title} from {whom}, for {paid} influence.",
        whom=voice.whom(fact.before),
        **slots,
    )


def _rune_seen(fact: realm.RuneSeen, voice: Voice) -> str:
    slots = {"player": fact.player, "area": fact.area}
    if fact.player == voice.me:
        if fact.rune == "real":
            return say("The rune token in {area} is real.", **slots)
        return say("The rune token in {area} is a decoy.", **slots)
    if fact.rune == "real":
        return say("{player} saw that the rune token in {area} is real.", **slots)
    return say("{player} saw that the rune token in {area} is a decoy.", **slots)


def _rune_gained(fact: realm.RuneGained, voice: Voice) -> str:
    who = voice.who(fact.player)
    if not fact.areas:
        return say("{Who} gained a rune, and had no place for it.", who=who)
    return counted(
        "{Who} gained a rune, and hid {number} token, in {areas}.",
        "{Who} gained a rune, and hid {number} tokens, in {areas}.",
        len(fact.areas),
        who=who,
        areas=series(fact.areas),
    )


def _control(fact: realm.ControlChanged, voice: Voice) -> str:
    area, owner, before = fact.area, fact.owner, fact.before
    if not owner:
        if before == voice.me:
            return say("{area} was no longer yours.", area=area)
        return say("{area} was no longer {player}'s.", area=area, player=before)
    who = voice.who(owner)
    if not before:
        return say("{Who} took control of {area}.", who=who, area=area)
    return say(
        "{Who} took control of {area} from {whom}.", who=who, area=area, whom=voice.whom(before)
    )
