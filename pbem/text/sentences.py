"""A sentence for each fact of the story."""

from pbem.pack.terms import RESOURCES
from pbem.reading.spelling import series
from pbem.rules.events import Fact, realm, war
from pbem.rules.events.realm import Counts
from pbem.text.reasons import because
from pbem.text.tales import of_cards, of_heroes, of_holdings
from pbem.text.voice import Voice
from pbem.text.words import amounts, army, card_name, count, one, some, spaced

_SEASONS = {
    "spring": "Activation tokens are removed, order cards return, and routed units stand again.",
    "winter": "The water froze, and the armies had to be fed.",
}
_PARLEYS = {
    "gold": "Gold: they became allies.",
    "grey": "Grey: they agreed to leave.",
    "red": "All red: they would not listen.",
}
_OFFERS = {"units": "troops", "influence": "influence", "tactics": "counsel", "quests": "news"}


def sentence(fact: Fact, voice: Voice) -> str:
    """Empty for a fact that the story does not tell."""
    for chapter in (_year, _realm, _marching, _battle, of_heroes, of_cards, of_holdings):
        if text := chapter(fact, voice):
            return voice.opening(text)
    return ""


def _year(fact: Fact, voice: Voice) -> str:
    who = voice.who
    match fact:
        case realm.Seated(player, faction, card):
            return f"{who(player)} drew fate card {card}, and took the {spaced(faction)}."
        case realm.Absent(player):
            return f"{who(player)} had no valid orders, so the steward stood in."
        case realm.SeasonEffect(season):
            return _SEASONS.get(season, "")
        case realm.FateReshuffled():
            return "The fate deck was reshuffled."
        case realm.Starved(player, area, units, food):
            return f"With food for {food}, {who(player)} lost {army(units)} to hunger in {area}."
        case realm.CardNotReached(player, card):
            return f"{voice.whose(player)} {card_name(card)} was never resolved."
        case realm.Eliminated(player):
            return f"With no area left, {voice.was(player)} out of the game."
        case realm.Won(player, how, runes):
            held = count(runes[player], "real rune")
            tally = series(f"{who(name)} {number}" for name, number in runes.items())
            return {
                "runes": f"{who(player)} held {held}, and won the game.",
                "time": f"The last winter was over, and {who(player)} won. Real runes: {tally}.",
                "last-left": f"{voice.was(player)} the last one left, and won the game.",
            }[how]
    return ""


def _realm(fact: Fact, voice: Voice) -> str:
    who = voice.who
    match fact:
        case realm.InfluenceChanged(player, amount, total):
            change = f"lost {-amount}" if amount < 0 else f"gained {amount or 'no'}"
            return f"{who(player)} {change} influence (now {total})."
        case realm.Harvested(player, before, after):
            dials = [
                f"{after.get(dial, 0)} {dial}"
                + (f" (from {before.get(dial, 0)})" * (before.get(dial) != after.get(dial)))
                for dial in RESOURCES
            ]
            return f"{voice.whose(player)} dials were set to {series(dials)}."
        case realm.UnitsGained(player, area, units):
            return f"{who(player)} gained {army(units)} in {area}."
        case realm.UnitsNotGained(player, units, reason):
            return f"{who(player)} could not take {army(units)}: {because(reason)}."
        case realm.OfferTaken(player, area, offer):
            city = voice.view.areas[area].city
            name = f"{city.name} ({area})" if city and city.name else f"the city in {area}"
            return f"{who(player)} asked {name} for {_OFFERS[offer]}."
        case realm.Built(player, area):
            return f"{who(player)} built a stronghold in {voice.place(area)}, for 1 wood and 1 ore."
        case realm.Repaired(player, area):
            return f"{who(player)} repaired the stronghold in {voice.place(area)}, for 1 ore."
        case realm.RunesMoved(player, areas):
            return f"{who(player)} took up the rune tokens of {series(areas)}, and put them back."
        case realm.RuneSeen(player, area, rune):
            what = f"rune token in {area} is {'real' if rune == 'real' else 'a decoy'}"
            return (
                f"The {what}." if player == voice.view.viewer else f"{player} saw that the {what}."
            )
        case realm.Crowded(player, area, units):
            return f"{area} could hold only 8 units, so {who(player)} lost {army(units)}."
    return ""


def _marching(fact: Fact, voice: Voice) -> str:
    who = voice.who
    match fact:
        case war.Marched(player, to, parties, token):
            column = "; ".join(f"{army(units)} from {origin}" for origin, units in parties.items())
            verb = "marched on" if token else "stepped into"
            return f"{who(player)} {verb} {voice.place(to)} with {column}."
        case realm.ControlChanged(area, "", before):
            whose = voice.whose(before) + "s" * (before == voice.view.viewer)
            return f"{area} was no longer {whose}."
        case realm.ControlChanged(area, owner, before):
            return f"{who(owner)} took control of {area}{f' from {who(before)}' if before else ''}."
        case realm.AlliesLost(player, area, units):
            return f"Left alone in {area}, {voice.whose(player)} allies turned wild: {army(units)}."
        case war.Parleyed(player, _, units, paid, cards, best):
            drawn = series(f"{card} ({voice.pack.destinies[card]})" for card in cards)
            talks = f"{who(player)} paid {paid} influence to parley with {army(units)}"
            return f"{talks}, and drew {drawn}. {_PARLEYS[best]}"
        case war.Retreated(player, area, to, units):
            return f"{who(player)} retreated from {area} to {to} with {army(units)}, routed."
        case war.Perished(player, area, units, reason):
            return f"{who(player)} lost {army(units)} at {area}: {because(reason)}."
        case war.StrongholdFell(area, player, replaced):
            after = (
                "raised a damaged one in its place" if replaced else "had none left to put there"
            )
            return f"The stronghold in {area} fell, and {who(player)} {after}."
        case war.StrongholdDamaged(area, player):
            return f"{voice.whose(player)} stronghold in {area} held, but was damaged."
    return ""


def _battle(fact: Fact, voice: Voice) -> str:
    who, whose = voice.who, voice.whose
    match fact:
        case war.SpecialUsed(player, unit):
            return f"{whose(player)} {spaced(unit)} used its special."
        case war.Wounded(player, unit, damage, health):
            return f"{whose(player)} {spaced(unit)} was wounded ({damage} of {health})."
        case war.Routed() | war.Destroyed():
            return casualties(fact, {fact.unit: 1}, voice)
        case war.Raised(player, unit, amount):
            return f"{who(player)} raised {some(amount, unit)}."
        case war.Toughened(player, unit, health):
            return f"For this battle, each {spaced(unit)} on that side had {health} health."
        case war.Strengthened(player, amount):
            return f"{who(player)} gained {amount} strength."
        case war.Regrouped(player, unit):
            return f"{whose(player)} {spaced(unit)} stood up again."
        case war.Breached(strength):
            return f"The stronghold was breached, and counted {strength}."
        case war.DefencesUsed(player, spent):
            return f"{who(player)} used the stronghold's defences{', which were spent' * spent}."
    return ""


def casualties(fact: war.Routed | war.Destroyed, units: Counts, voice: Voice) -> str:
    if isinstance(fact, war.Destroyed):
        return voice.opening(f"{voice.who(fact.player)} lost {army(units)}.")
    return voice.opening(f"{voice.who(fact.player)} had {army(units)} routed.")


def forces(began: war.BattleBegan, voice: Voice) -> list[str]:
    guard = [army(began.defenders)] if began.defenders else []
    guard += [f"{army(began.routed)} already routed"] if began.routed else []
    guard += [one(f"{began.stronghold} stronghold")] if began.stronghold else []
    return [
        voice.opening(f"{voice.who(began.attacker)} attacked with {army(began.attackers)}."),
        voice.opening(f"{voice.who(began.defender)} defended with {'; '.join(guard) or 'nobody'}."),
    ]


def verdict(began: war.BattleBegan, ended: war.BattleEnded, voice: Voice) -> str:
    attack, defence = _strength(ended.attack), _strength(ended.defence)
    if ended.winner == began.attacker:
        return voice.opening(f"{voice.who(ended.winner)} won, by strength {attack} to {defence}.")
    tied = sum(ended.attack.values()) == sum(ended.defence.values())
    held = f"{voice.who(ended.winner)} held, by strength {defence} to {attack}"
    return voice.opening(f"{held}; the defender wins a tie." if tied else f"{held}.")


def _strength(sources: Counts) -> str:
    extra = {name: amount for name, amount in sources.items() if amount and name != "units"}
    detail = f" ({count(sources['units'], 'unit')}, {amounts(extra, extra)})" if extra else ""
    return f"{sum(sources.values())}{detail}"
