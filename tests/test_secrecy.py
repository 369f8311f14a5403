"""No viewer's files depend on anything that the viewer may not know.

Each test changes one secret, makes the files again, and compares them byte for byte.
"""

from collections import Counter
from copy import copy, deepcopy
from dataclasses import replace
from functools import cache, partial
from itertools import tee

import pytest

from pbem.advice.odds import odds_of
from pbem.campaign.publishing import issued_view
from pbem.campaign.settings.game_file import Contact, Settings
from pbem.campaign.storage.record import Link
from pbem.campaign.storage.save import Ledger, Save
from pbem.engine import views
from pbem.forecast.checking import check_orders
from pbem.mail.composing import report_bodies
from pbem.pack.content import DECKS
from pbem.reading.writing import toml_text
from pbem.reports.history.site import Season, site
from pbem.reports.post_markup import MARKDOWN, messages
from pbem.reports.posts import briefing_post, story_post
from pbem.reports.rendering import documents
from pbem.rules.position import Sighting
from pbem.rules.standing import Standing, TacticOrder
from pbem.text.invitation import by_mail
from tests.support.driving import Game
from tests.support.linking import Door
from tests.support.whole_games import play, scenario, whole_game

pytestmark = pytest.mark.xdist_group("secrecy")  # so that its games are played once
VIEWERS = ("ann", "public")
LINK = Link(1, "season", 1, "0", "a hash")
"""The chain's digests depend on every secret, by design; test_audit.py shows them to be keyed."""


@cache
def seasons():
    """From whole games, but for their ends, when secrets are shown."""
    games = [whole_game(players, "secrecy") for players in (3, 4)]
    return [season for game in games for season in game if not season.after.winner]


class World:
    """Everything from which a turn's files are made."""

    stop = None

    def __init__(self, position, events, has_history=False):
        self.has_history = has_history
        self.position, self.events = deepcopy(position), deepcopy(events)
        self.ledger = Ledger(
            seed="00" * 32, keys={name: f"{name}'s key" for name in position.players}
        )
        self.settings = Settings(
            "war", "war@example.org", players={name: Contact(name) for name in position.players}
        )

    def files(self, viewer):
        save = Save(self.position, self.ledger, self.stop)
        view = issued_view(save, self.settings, self.events, viewer, LINK)
        bodies = report_bodies(view, "map", True, preface=by_mail(view, "", has_page=False))
        mail = dict(zip(("mail.txt", "mail.html"), bodies, strict=True))
        post = messages(briefing_post(view) + story_post(view), MARKDOWN, 2000)
        mail["chat post"] = "\n".join(post)
        return documents(view) | mail | (site([Season(view, {})]) if self.has_history else {})

    def rivals(self, viewer):
        return [player for name, player in self.position.players.items() if name != viewer]


def exchange(hand, deck):
    """Swaps the cards in a hand for the top ones of their deck."""
    count = min(len(hand), len(deck))
    hand[:count], deck[:count] = deck[:count], hand[:count]


def rune_tokens(world, viewer):
    visited = {hero.area for hero in world.position.company(viewer).values()}
    for code, area in world.position.areas.items():
        if area.rune and area.owner != viewer and code not in visited:
            area.rune = "real" if area.rune == "decoy" else "decoy"


def tactics(world, viewer):
    for rival in world.rivals(viewer):
        exchange(rival.tactics, world.position.decks.tactics)


def quests(world, viewer):
    for rival in world.rivals(viewer):
        exchange(rival.quests, world.position.decks.quests)


def objectives(world, viewer):
    for rival in world.rivals(viewer):
        if rival.objective:
            rival.objective = world.position.decks.objectives.pop()


def unused_rewards(world, viewer):
    heroes = [hero for hero in world.position.heroes.values() if hero.owner != viewer]
    for holder in (*heroes, *world.position.areas.values()):
        exchange(holder.rewards, world.position.decks.rewards)


def unkept_heroes(world, viewer):
    for rival in world.rivals(viewer):
        rival.other_hero = world.position.decks.heroes[0] if world.position.decks.heroes else ""


def standing_orders(world, viewer):
    for rival in world.rivals(viewer):
        rival.standing = Standing(lose_first=["giant"], tactic=[TacticOrder("ambush")])


def sightings(world, viewer):
    for rival in world.rivals(viewer):
        rival.seen = {code: Sighting("real", 1) for code in world.position.areas}


def deck_orders(world, viewer):
    for deck in ("fate", *DECKS):
        getattr(world.position.decks, deck).reverse()


def the_seed(world, viewer):
    world.ledger = replace(world.ledger, seed="ff" * 32)


def keys(world, viewer):
    world.ledger.keys.update({name: "another" for name in world.ledger.keys if name != viewer})


def addresses(world, viewer):
    world.settings.players = {name: Contact("x@example.org") for name in world.position.players}


def what_rivals_were_told(world, viewer):
    """Their choices, the fate of their orders, the cards that they drew, and private messages."""
    world.events = [event for event in world.events if {viewer, "all"} & set(event.audience)]


SECRETS = [
    rune_tokens, tactics, quests, objectives, unused_rewards, unkept_heroes, standing_orders,
    sightings, deck_orders, the_seed, keys, addresses, what_rivals_were_told,
]  # fmt: skip


@cache
def true_world(number):
    return World(seasons()[number].after, seasons()[number].events, True)


@cache
def true_files(number, viewer):
    return true_world(number).files(viewer)


def leaks(secret, viewer, most=4):
    """The files that differ, over positions in which changing the secret changes something."""
    found, tried = set(), 0
    for number in sorted(range(len(seasons())), key=lambda number: number * 7 % 11):
        world = World(seasons()[number].after, seasons()[number].events, True)
        secret(world, viewer)
        if vars(world) != vars(true_world(number)):
            tried += 1
            files = world.files(viewer)
            found |= {
                name for name, text in true_files(number, viewer).items() if files[name] != text
            }
        if tried == most:
            break
    assert tried, "no position has this secret"
    return found


@pytest.mark.parametrize("viewer", VIEWERS)
@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_changes_no_file(secret, viewer):
    assert leaks(secret, viewer) == set()


@pytest.mark.parametrize(
    ("secret", "gate", "file"),
    [
        (rune_tokens, "_area", "map.svg"),
        (tactics, "_player", "report.json"),
        (unused_rewards, "_hero", "report.md"),
        (rune_tokens, "_area", "mail.html"),
    ],
)
def test_a_planted_leak_is_caught(secret, gate, file, monkeypatch):
    honest = getattr(views, gate)
    true_files.cache_clear()
    monkeypatch.setattr(views, gate, lambda truth, *knows: honest(truth, *[True] * len(knows)))
    try:
        assert file in leaks(secret, "ann")
    finally:
        true_files.cache_clear()


def forecast_of_a_duel_and_a_battle(position):
    march = {"to": "1A", "from": {"HA": "all"}, "parley": 1}
    hero = {"name": "maren", "to": "1A", "target": "wren"}
    orders = {"turn": 2, "card": "conquer", "march": march, "hero": hero}
    text = toml_text(orders | {"tactic": {"card": "war-cry"}})
    return check_orders(text.encode(), "", views.view_of(position, "ann")).as_json()


@pytest.mark.parametrize("secret", [rune_tokens, tactics, unused_rewards, deck_orders])
def test_a_secret_changes_no_odds(secret, monkeypatch):
    monkeypatch.setattr("pbem.forecast.duel_odds.BATTLES", 200)
    monkeypatch.setattr("pbem.forecast.march_steps.odds_of", partial(odds_of, battles=200))
    position = contested()
    position.decks.rewards.insert(0, "grey-mare")
    secret(world := World(position, []), "ann")
    assert world.position != position
    verdict = forecast_of_a_duel_and_a_battle(position)
    figures = {key for step in verdict["steps"] for key in step}
    assert {f"informed_{key}_percent" for key in ("wins", "parley", "duel_wins")} <= figures
    assert forecast_of_a_duel_and_a_battle(world.position) == verdict


def outcome_of_conditions(position):
    """Her forecast, and what she is told of her orders afterwards."""
    asked = {"runes_at_least": 1, "holder": {"EA": "me"}, "threat_at_least": {"HA": 1}}
    march = {"to": "1A", "from": {"HA": "all"}, "if": asked | {"revealed": {"bob": "recruit"}}}
    second = {"card": "harvest", "if": asked}
    orders = {"turn": 2, "card": "conquer", "march": march, "second-card": second}
    verdict = check_orders(toml_text(orders).encode(), "", views.view_of(position, "ann"))
    _, events = play(position, b"seed", {"ann": orders})
    return verdict.as_json(), [event for event in events if event.audience == ["ann"]]


@pytest.mark.parametrize("secret", [rune_tokens, tactics, unused_rewards, deck_orders])
def test_a_secret_changes_no_condition(secret):
    position = contested()
    position.decks.rewards.insert(0, "grey-mare")
    secret(world := World(position, []), "ann")
    assert world.position != position
    verdict, told = outcome_of_conditions(position)
    assert verdict["ok"]
    assert sum(hasattr(event.fact, "condition") for event in told) == 7
    assert outcome_of_conditions(world.position) == (verdict, told)


def contested():
    return scenario(
        next_turn=2,
        players={"ann": {"influence": 1, "tactics": ["war-cry"]}, "bob": {"tactics": ["ambush"]}},
        areas={
            "HA": {"units": {"footman": 2}},
            "1A": {"units": {"beastman": 2}},
            "EA": {"rune": "real"},
        },
        heroes={
            "maren": {"owner": "ann", "area": "HA"},
            "wren": {"owner": "bob", "area": "1A", "rewards": ["starmetal-blade"]},
        },
        discards={"fate": [1, 2, 3, 4]},
    )


# Across a run: each of these changes bob's orders or hand in a way that never comes to pass.
# It returns False if this season gives it no chance to.


def bluffed_swap(position, orders, events):
    moved = [e for e in events if e["kind"] == "runes-moved" and e["player"] == "bob"]
    areas = set(moved[0]["areas"]) if moved else set()
    watched = {hero.area for hero in position.heroes.values()}
    watched |= {
        event.get(key)
        for event in events
        if event["cause"] != "bob:fortify"
        for key in ("area", "target", "to")
        if event["kind"] != "message"
    }
    gained = any(event["kind"] == "rune-gained" for event in events)
    if not areas or gained or areas & watched or not all(position.areas[c].rune for c in areas):
        return False
    for plan in (orders, orders.get("second-card", {})):
        if "swap" in plan.get("fortify", {}):
            plan["fortify"]["swap"] = not plan["fortify"]["swap"]
    return True


def unplayed_card(position, orders, events):
    """He holds other cards, and orders them played in a battle that never comes."""
    bob, played = position.players["bob"], [e for e in events if e["kind"].startswith("tactic-")]
    if not bob.tactics or played or any(e.get("verb") == "spy-hand" for e in events):
        return False
    if any(event["kind"] == "cards-drawn" for event in events):
        return False
    bob.tactics[:] = ["ambush"] * len(bob.tactics)
    orders["tactic"] = [{"card": "ambush", "when": ["attacking", "defending"]}]
    orders["standing"] = orders.get("standing", {}) | {"tactic": []}
    return True


def untriggered_fallback(position, orders, events):
    tried = [e for e in events if e["kind"] == "march-tried" and e["audience"] == ["bob"]]
    if "second-card" in orders:
        return False
    if orders["card"] == "strategize" or not (made := [e["number"] for e in tried if not e["bar"]]):
        return False
    everyone = dict.fromkeys(position.realm("bob"), "all")
    orders["march"].insert(
        made[0], {"fallback": True, "to": next(iter(position.areas)), "from": everyone}
    )
    return True


def impossible_order(position, orders, events):
    orders["starve" if position.season != "winter" else "setup"] = (
        {next(iter(position.areas)): {"giant": 1}}
        if position.season != "winter"
        else {"hero": "wren"}
    )
    return True


def unplayed_second_card(position, orders, events):
    if "second-card" in orders:
        return False
    orders["second-card"] = {"card": orders["card"], "if": {"runes_at_least": 50}}
    return True


def unneeded_errand(position, orders, events):
    """It has a condition that fails, and a fallback that is what he ordered."""
    if not (errands := orders.get("hero")):
        return False
    first = {"name": errands[0]["name"], "do": "rest", "if": {"influence_at_least": 999}}
    errands[:1] = [first, errands[0] | {"fallback": True}]
    return True


def wishes_for_the_wild(position, orders, events):
    """In a season in which they choose nothing."""
    if any(e.get("player") == "wild" or e.get("defender") == "wild" for e in events):
        return False
    orders["standing"] = orders.get("standing", {}) | {"wild_lose_first": ["giant", "dragon"]}
    return True


def private_message(position, orders, events):
    orders["message"] = [*orders.get("message", []), {"to": "cat", "text": "Let us ruin ann."}]
    return True


# The tests share these games: a copy of a `tee` starts from the first season, and plays none twice.
(_HIDDEN,) = tee((s for number in range(40) for s in whole_game(3, f"hidden {number}")), 1)


@pytest.mark.parametrize(
    "choice",
    [
        bluffed_swap,
        unplayed_card,
        untriggered_fallback,
        impossible_order,
        private_message,
        unplayed_second_card,
        unneeded_errand,
        wishes_for_the_wild,
    ],
)
def test_a_hidden_choice_changes_no_rivals_report(choice):
    tried = Counter()
    for season in copy(_HIDDEN):
        position, tables = deepcopy(season.before), deepcopy(season.tables)
        if (
            "bob" in tables
            and not season.after.winner
            and choice(position, tables["bob"], season.stored)
        ):
            true, other = (
                World(season.after, season.events),
                World(*play(position, season.seed, tables)),
            )
            for viewer in VIEWERS:
                assert other.files(viewer) == true.files(viewer)
            tried[other.files("bob") != true.files("bob")] += 1
        if tried[True] == 3:
            break
    assert tried[True] == 3, "bob's own report must show the difference"


def test_later_briefings_do_not_tell_a_swap_from_a_bluff(game, tmp_path):
    """They carry on what was known the turn before, which the tests above begin without."""
    held = {"owner": "bob", "units": {"archer": 1}}
    game.start(areas={"1D": held | {"rune": "real"}, "EA": {"rune": "decoy"}})
    told = []
    for swap in (False, True):
        copy = game.copy(tmp_path / f"swap-{swap}")
        copy.play(bob={"fortify": {"runes": ["1D", "EA"], "swap": swap}})
        copy.play(bob={"card": "conquer", "march": [{"to": "1C", "from": {"1D": "all"}}]})
        assert copy.view("moderator")["areas"]["EA"]["rune"] == ("real" if swap else "decoy")
        told.append([copy.view(v)[key] for v in VIEWERS for key in ("briefing", "race", "tokens")])
    assert told[0] == told[1]


def test_the_adviser_is_given_nothing_of_a_rivals(tmp_path, searches, no_pages):
    told = []
    for real, decoy, card in (("1D", "EA", "harvest"), ("EA", "1D", "conquer")):
        (tmp_path / real).mkdir()
        areas = {"1D": {"owner": "bob", "units": {"archer": 1}}, "EA": {}}
        areas[real]["rune"], areas[decoy]["rune"] = "real", "decoy"
        game = Game(tmp_path / real / "war").start(areas=areas)
        game.edit("game.toml", "# [web]", "[web]\nadviser = true")
        game.send("bob", card)
        told.append(Door(game).get("ann", "/advice").json)
    assert told[0]["orders"]
    assert told[0] == told[1]
    one, other = (replace(view, audit=None, pack=None) for view in searches)
    assert one == other
