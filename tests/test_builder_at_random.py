"""Clicks at random, with reloads and Back. `PBEM_ROUNDS` sets how long, and `PBEM_SEED` how."""

import json
import os
import random
import tomllib

import pytest

from tests.support.browsing import IN_A_BROWSER, watched
from tests.support.building import HEADING, READY, Builder
from tests.support.driving import ROOT, done, merged
from tests.support.linking import serving, tokens_of

pytestmark = IN_A_BROWSER
ROUNDS, SEED = int(os.environ.get("PBEM_ROUNDS", "6")), os.environ.get("PBEM_SEED", "")
TEXTS = ["", "Peace?", 'a "b"\\\n[c] # 漢😀', " 2 "]
WANDER = (ROOT / "tests/support/wandering.js").read_text("utf-8").partition("\n")[2]


def as_lit(panels, view):
    """The orders that someone would write down from the controls."""
    orders = {}
    for panel in panels:
        table, shown, everyone = panel["table"], {}, ["nowhere"]
        for control in panel["controls"]:
            path, value = control["path"], value_of(control)
            if value is not None and path[: len(everyone)] != everyone:
                everyone = path if control["kind"] == "group" else everyone
                for key in reversed(path):
                    value = {key: value}
                shown = merged(shown, value)
        if panel["isListed"]:
            under, _, table = table.rpartition(".")
            (orders.setdefault(under, {}) if under else orders).setdefault(table, []).append(
                shown | ({"fallback": True} if panel["isFallback"] else {})
            )
        elif table in ("hero", "tactic") and shown:
            named = {"name": panel["entry"].partition("/")[2]} if table == "hero" else {}
            named |= {"fallback": True} if panel["entry"].startswith("fallback/") else {}
            orders.setdefault(table, []).append(named | shown)
        else:
            orders = merged(orders, shown)
    return effective(orders, view, is_whole=True)


def value_of(control):
    lit, typed = [value for value in control["lit"] if value is not None], control["typed"]
    if control["onMap"] is not None:
        assert sorted(control["onMap"]) == sorted(set(lit) - {"none"})
    if control["kind"] == "each":  # the controls within it have the values
        return None
    if control["kind"] == "rank":
        return lit or None
    if typed:
        return int(typed) if control["kind"] == "number" else typed
    assert len(lit) < 2
    return lit[0] if lit else None


def in_no_order(table):
    for key in table.keys() & {"holder", "revealed"}:
        table[key] = {name: sorted(named) for name, named in table[key].items()}
    return table


def effective(orders, view, is_whole=False):
    """The controls show what holds already, but the file has only what changes."""
    orders, me = json.loads(json.dumps(orders), object_hook=in_no_order), view["players"]["ann"]
    standing = orders.pop("standing", {})
    standing = standing if is_whole else me.get("standing", {}) | standing
    orders["standing"] = {k: v for k, v in standing.items() if v not in ([], "default")}
    home = {
        c: a["units"] for c, a in view["areas"].items() if a.get("home") == "ann" and "units" in a
    }
    if orders.setdefault("setup", {}).get("place") == home:
        del orders["setup"]["place"]
    for message in orders.get("message", []):
        message.get("to", []).sort()
    return orders


def first_turn(game):
    done("new", game.path, f"--seed=taps{SEED}", "--player=ann", "--player=bob")


def later_turn(game, turn, event):
    ann = {
        "influence": 3,
        "played": ["recruit"],
        "quests": ["the-millers-debt"],
        "standing": {"lose_first": ["knight"], "autumn": "tactics"},
        "tactics": [
            *["forced-march", "forced-march", "fresh-horses", "seize-the-moment", "sellswords"],
            *["sound-the-rally", "hidden-paths", "war-cry"],
        ],
    }
    areas = {
        "HA": {"units": {"footman": 3, "knight": 1}, "stronghold": "damaged", "rune": "real"},
        "1A": {"owner": "ann", "units": {"bowman": 1, "beastman": 1}, "activated": ["ann"]},
        "1B": {"units": {"razorwing": 1}},
        "1D": {"owner": "bob", "units": {"archer": 1}},
        "2A": {"hex": [0, 1], "owner": "ann", "routed": {"footman": 1}, "stronghold": "intact"},
        "2B": {"hex": [-1, 1], "owner": "ann", "units": {"footman": 1}, "city": {"influence": 2}},
    }
    game.start(
        next_turn=turn,
        season_card=event,
        rules={"events": True},
        players={"ann": ann},
        areas=areas,
        heroes={"maren": {"owner": "ann", "area": "1A"}},
    )


POSITIONS = {
    "set-up": first_turn,
    "summer": lambda game: later_turn(game, 2, "second-wind"),
    "winter": lambda game: later_turn(game, 4, "the-scholars-conclave"),
}


def wander(builder, chance):
    """Yields after each round of clicks. After every click the controls matched the file."""
    page, view, last = builder.page, builder.game.view("ann"), builder.text
    for number in range(ROUNDS):
        if number % 4 == 1:
            page.reload()
        elif number % 4 == 3:
            page.goto("about:blank")
            page.go_back()
        rolls = [[chance.random(), chance.random(), chance.choice(TEXTS)] for _ in range(20)]
        seen = page.evaluate(WANDER, rolls)
        assert seen[0]["file"] == last
        for moment in seen:
            orders = {k: v for k, v in tomllib.loads(moment["file"]).items() if k not in HEADING}
            assert as_lit(moment["panels"], view) == effective(orders, view)
        yield (last := seen[-1]["file"])
    assert [fault for fault in page.faults if not str(fault).startswith("http")] == []


@pytest.mark.parametrize("position", POSITIONS)
def test_the_controls_match_the_file_and_every_warning_is_shown(browser, game, position):
    POSITIONS[position](game)
    page, warned = watched(browser.new_page(viewport={"width": 390, "height": 844})), 0
    with serving(game) as server, page.context:
        builder = Builder(page, game, f"{server.url.rstrip('/')}/{tokens_of(game)['ann']}")
        for _ in wander(builder, random.Random(position + SEED)):
            verdict = builder.verdict()
            page.locator(".result[aria-busy=false]").wait_for()
            shown = builder.warnings
            for warning in verdict["warnings"]:
                assert any(warning["cause"] in words for words in shown)
            assert builder.status != READY or (verdict["ok"] and not verdict["warnings"])
            assert verdict["ok"] or page.locator(".send .main").is_disabled(), verdict["errors"]
            warned += len(verdict["warnings"])
    assert warned, "these clicks led to no warning, so they show nothing"


def test_the_controls_of_an_attached_page_match_the_file_too(tab, game):
    later_turn(game, 3, "blight")
    builder, files = Builder(tab, game), set()
    for file in wander(builder, random.Random(SEED)):
        files.add(file)
        assert tab.locator(".status.lacking").count() or not builder.verdict()["errors"]
    assert len(files) > ROUNDS / 2
