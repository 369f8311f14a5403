"""A sentence for each fact about heroes and cards."""

from pbem.pack.terms import ATTRIBUTES
from pbem.reading.spelling import series
from pbem.rules.events import Fact, cards, heroes, realm
from pbem.text import card_text
from pbem.text.voice import Voice
from pbem.text.words import army, count, one, spaced

_NOUNS = {
    "tactics": "tactics card",
    "quests": "quest",
    "rewards": "reward",
    "objectives": "objective",
}


def of_heroes(fact: Fact, voice: Voice) -> str:
    def named(player: str, hero: str) -> str:
        return f"{voice.whose(player)} hero {voice.hero(hero)}"

    match fact:
        case heroes.HeroJoined(player, hero, area, paid):
            fee = f", for {paid} influence" if paid else ""
            return f"{voice.hero(hero)} joined {voice.who(player)} in {area}{fee}."
        case heroes.HeroesSeen(player, seen):
            return f"{voice.was(player)} offered {series(map(voice.hero, seen))}."
        case heroes.HeroMoved(player, hero, area, to, routed):
            if routed:
                flight = f"fled to {to}" if to != area else "had nowhere to flee, and stayed"
                return f"{voice.hero(hero)} {flight}, routed."
            return f"{named(player, hero)} went from {area} to {voice.place(to)}."
        case heroes.HeroHealed(player, hero, damage):
            how = f", but for {damage} damage" if damage else " fully"
            return f"{named(player, hero)} healed{how}."
        case heroes.HeroWounded(player, hero, amount):
            return f"{named(player, hero)} took {amount} damage."
        case heroes.HeroTrained(player, hero, points):
            gains = series(f"{points[what]} {what}" for what in ATTRIBUTES if what in points)
            return f"{named(player, hero)} trained, and gained {gains or 'nothing'}."
        case heroes.HeroDied(player, hero, area):
            return f"{named(player, hero)} died in {area}."
        case heroes.QuestTested(_, hero, area, attribute, drawn, passed):
            shown = series(f"{card} ({voice.pack.destinies[card]})" for card in drawn)
            test = f"{voice.hero(hero)} tried a quest in {area}, a test of {attribute}"
            return f"{test}, drew {shown}, and {'succeeded' if passed else 'failed'}."
        case heroes.QuestDone(_, hero, quest):
            return f"{voice.hero(hero)} completed the quest {voice.card(quest, 'quests')}."
        case heroes.PowerUsed(_, hero, reward):
            what = f"the {voice.card(reward, 'rewards')}" if reward else "an ability"
            power = voice.pack.rewards[reward] if reward else voice.pack.heroes[hero]
            return f"{voice.hero(hero)} used {what}. ({card_text.power_text(power)})"
        case heroes.RewardsTaken(_, hero, amount):
            return f"{voice.hero(hero)} gained {count(amount, 'reward')}."
        case heroes.RewardsDropped(area, amount):
            return f"{count(amount, 'reward')} fell in {area}, for the next hero to find."
        case heroes.RewardsTraded(player, rewards):
            given = series(voice.card(reward, "rewards") for reward in rewards)
            return f"{voice.who(player)} traded {given} for a rune."
    return ""


def of_cards(fact: Fact, voice: Voice) -> str:
    who, pack = voice.who, voice.pack
    match fact:
        case cards.EventBegan(name, players):
            card = pack.seasons[name]
            some = f" That was {series(map(who, players))}." if card.most or card.fewest else ""
            return card_text.season_text(card) + some
        case cards.BidsShown(bids, winner, judge):
            tally = series(f"{who(player)} {bid}" for player, bid in bids.items())
            tie = {"": "", "nobody": " on a tie"}.get(
                judge, f" on a tie, which {who(judge)} decided"
            )
            return f"The bids, all spent, were: {tally}. {voice.opening(who(winner))} won{tie}."
        case cards.EffectChosen(player, choice):
            return f'{who(player)} chose "{spaced(choice)}".'
        case cards.CardsDrawn(player, deck, amount, wanted):
            full = "; the hand was full, or the deck empty" if amount < wanted else ""
            return f"{who(player)} drew {count(amount, _NOUNS[deck])}{full}."
        case cards.CardsSeen(player, deck, names, drawn):
            listed = series(voice.card(name, deck) for name in names) or "none"
            if drawn:
                return f"{who(player)} {'found' if deck == 'rewards' else 'drew'} {listed}."
            return f"{voice.whose(player)} {deck.replace('objectives', 'objective')}: {listed}."
        case cards.TacticPlayed(player, name):
            return f"{who(player)} played the tactics card {voice.card(name, 'tactics')}."
        case cards.TacticDiscarded(player, name):
            return f"{who(player)} discarded {voice.card(name, 'tactics')}."
        case cards.BoonGained(player, verb, amount):
            boon = _theirs(card_text.boon_text(verb, amount), player, voice)
            return f"For {who(player)}, this season: {boon}."
        case cards.Aimed(player, verb, target):
            return f"{who(player)} " + _AIMED[verb].format(area=target, whose=voice.whose(target))
        case cards.UnitsAffected(player, verb, area, units):
            return _AFFECTED[verb].format(who=who(player), area=area, units=army(units))
        case cards.ObjectiveMet(player, name):
            task = card_text.objective_text(pack.objectives[name])
            return f"{who(player)} met the objective {voice.card(name, 'objectives')}. ({task})"
    return ""


def _theirs(text: str, player: str, voice: Voice) -> str:
    """Card text speaks to its holder, who may not be the reader."""
    return (
        text
        if player == voice.view.viewer
        else text.replace("your", "their").replace("you", "they")
    )


_AIMED = {
    "repair": "repaired the stronghold in {area}.",
    "ruin": "saw the stronghold in {area} damaged.",
    "sabotage": "had the stronghold in {area} sabotaged, and it was damaged.",
    "lift-token": "took back the activation token from {area}.",
    "scout": "looked at the rune token in {area}.",
    "spy-hand": "looked at {whose} tactics cards.",
    "spy-plans": "looked at {whose} quests and objective.",
}
_AFFECTED = {
    "desert": "{who} lost {units} from {area}.",
    "scatter": "{who} had {units} routed in {area}.",
    "rally": "{who} rallied {units} in {area}.",
    "stir": "{units} moved into {area}.",
}


def of_holdings(fact: Fact, voice: Voice) -> str:
    who = voice.who
    match fact:
        case realm.Redeployed(player, stronghold, parties):
            changes = [f"the stronghold in {stronghold}"] if stronghold else []
            changes += [f"{army(units)} in {code}" for code, units in parties.items()]
            return f"{who(player)} rearranged the home realm: {'; '.join(changes)}."
        case realm.DialChanged(player, resource, amount, total):
            change = "rose to" if amount > 0 else "fell to" if amount else "stayed at"
            return f"{voice.whose(player)} {resource} dial {change} {total}."
        case realm.Collected(player, area, development):
            return f"{who(player)} collected from the {spaced(development)} in {area}."
        case realm.Developed(player, area, development):
            what = development if development.endswith("s") else one(spaced(development))
            return f"{who(player)} added {what} to the stronghold in {area}, for 1 wood."
        case realm.TitleTaken(player, title, paid, before):
            loser = f" from {who(before)}" if before not in ("", player) else ""
            name = voice.card(title, "titles")
            return f"{who(player)} took the title of {name}{loser}, for {paid} influence."
        case realm.DecoyDiscarded(player, area):
            return f"{who(player)} discarded the decoy in {area}."
        case realm.RuneGained(player, areas):
            hidden = f"hid {count(len(areas), 'token')}, in {series(areas)}"
            return f"{who(player)} gained a rune, and {hidden if areas else 'had no place for it'}."
    return ""
