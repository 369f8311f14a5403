"""A stored game opens, plays on and verifies, whatever has changed in pbem since."""

import json
import os
import shutil
import subprocess
import sys
import tomllib

import pytest

from pbem import __version__
from pbem.advice import defaults
from pbem.advice.battle_defaults import in_battle
from pbem.campaign.auditing import format_1_defaults
from pbem.rules.battle.decisions import TakeDamage
from tests.support.driving import ROOT, Game, done, pbem
from tests.support.forging import forge
from tests.support.post import fetch, outbox, summary
from tests.support.released import unpack

pytestmark = pytest.mark.xdist_group("stored")  # so that its games are made once


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return unpack("format-1-full", tmp_path_factory.mktemp("released"))


@pytest.fixture
def old(released, tmp_path):
    return Game(released / "running").copy(tmp_path / "running")


@pytest.fixture(scope="module")
def new(tmp_path_factory):
    """Of this format: a battle with wild units behind a condition, a bot, and many defaults."""
    game = Game(tmp_path_factory.mktemp("new") / "war")
    game.start(
        next_turn=2,
        areas={
            "HA": {"units": {"footman": 4, "knight": 2, "bowman": 2}, "stronghold": "intact"},
            "1A": {"units": {"beastman": 2, "hellhound": 1, "sorcerer": 1}},
            "EA": {"units": {"archer": 5, "warrior": 2}, "stronghold": "intact"},
        },
    )
    done("seat", game.path, "bob", "--bot", "--reason=away")
    march = {"to": "1A", "from": {"HA": "all"}, "if": {"odds_at_least": 60}}
    game.send("ann", "conquer", march=[march], standing={"autumn": "tactics"})
    done("run", game.path)
    for card in ("recruit", "harvest"):
        game.send("ann", card)
        done("run", game.path)
    return game


def archived(game):
    return {n: raw for n, raw in game.snapshot().items() if n.startswith(("turns", "corrections"))}


def play_out(game):
    while "winner" not in game.view():
        done("run", game.path, "--allow-missing")


def test_a_small_game_of_format_1_opens_plays_on_and_renders_its_history(tmp_path, no_pictures):
    game = Game(unpack("format-1", tmp_path / "old"))
    assert game.status()["next_turn"] == 4
    assert game.view("moderator")["players"]["ann"]["influence"] == 9
    assert game.verdict()["verdict"] == "verified"
    done("check", game.file("ann", "orders.toml"))
    done("run", game.path, "--allow-missing")
    done("mail", "send", game.path)
    assert game.status()["outbox"] == ["008-report-04-ann.eml"]
    done("history", game.path, tmp_path / "site", "--as", "ann")
    assert len(list((tmp_path / "site").glob("turn-*.html"))) == 5
    assert game.verdict()["verdict"] == "verified"


def test_format_1_plays_on_to_a_winner_and_nothing_archived_is_rewritten(old, tmp_path):
    before, kept = archived(old), sorted(old.path.glob("turns/*/reports/cat/report.json"))
    waiting = (old.inbox / "ann.toml").read_bytes()
    assert old.status()["ready"]
    play_out(old)
    assert before.items() <= archived(old).items()
    assert (old.path / "turns/08/orders/ann.toml").read_bytes() == waiting
    assert tomllib.loads((old.path / "turns/08/save.toml").read_text("utf-8"))["format"] == 2
    done("export", old.path, tmp_path / "war.zip")
    for archive in (old.path, tmp_path / "war.zip"):
        assert "Verified" in done("verify", archive, *kept, old.file("ann", "report.json"))
    done("history", tmp_path / "war.zip", tmp_path / "site", "--reveal")


def test_format_1_rolls_back_across_the_upgrade_and_draws_the_same_cards(old):
    seventh = old.view("moderator")
    done("run", old.path)
    old.roll_back(6)
    done("run", old.path)
    again = old.view("moderator")
    assert [again[key] for key in ("areas", "decks")] == [seventh["areas"], seventh["decks"]]
    assert old.verdict()["verdict"] == "verified"


def test_the_mail_and_the_deadline_of_format_1_carry_on(old, now, no_pictures):
    assert old.status()["deadline"] == "2025-03-08T12:00:00+00:00"
    for mail in sorted(old.path.glob("mail/received/*.eml")):
        assert "no new mail" in fetch(old, mail.read_bytes())
    assert "Played turn 8" in done("tick", old.path)
    subjects = [subject for to, subject in summary(outbox(old)) if to == "ann"]
    assert subjects == [
        "A new deadline for turn 8",
        "Orders accepted for turn 8",
        "Turn 8: winter of year 2",
    ]


def test_exports_and_kept_files_of_format_1_verify(released):
    found = Game(released / "export").verdict(*(released / "kept").iterdir())
    assert (found["verdict"], found["kept"], found["links"]) == ("verified", 3, 17)
    assert Game(released / "war").verdict()["verdict"] == "verified"


def test_the_history_of_format_1_keeps_its_words(old, tmp_path):
    done("history", old.path, tmp_path / "site", "--as", "cat")
    assert "passed over as a greeting" in (tmp_path / "site/turn-03.html").read_text("utf-8")
    assert "harvets" in (tmp_path / "site/turn-04.html").read_text("utf-8")


def test_an_old_report_still_serves_check_and_bot(released, tmp_path):
    report = released / "kept/ann-10.json"
    (tmp_path / "ann.toml").write_text(done("bot", report), "utf-8")
    assert "are valid" in done("check", tmp_path / "ann.toml", "--report", report)


def test_a_report_only_gains_keys(old):
    def shapes(value, path=""):
        if isinstance(value, dict):
            path += value.get("kind", "")
            return {s for key, item in value.items() for s in shapes(item, f"{path}.{key}")}
        if isinstance(value, list):
            return {shape for item in value for shape in shapes(item, path)}
        return {(path, type(value))}

    then = json.loads(done("show", old.path, "--as", "cat", "--turn", 4, "--json"))
    old.roll_back(3)
    old.write("cat.toml", 'turn = 4\ncard = "harvets"\n')
    done("run", old.path, "--allow-missing")
    now = old.view("cat")
    assert (".eventsorders-rejected.problems", str) in shapes(then)
    assert {shape for shape in shapes(then) - shapes(now) if ".events" not in shape[0]} <= {
        shape for shape in shapes(then) if shape[0].startswith((".areas", ".players", ".heroes"))
    }
    kinds = {event["kind"] for event in now["events"]}
    then["events"] = [event for event in then["events"] if event["kind"] in kinds]
    assert {shape for shape in shapes(then) if ".events" in shape[0]} <= shapes(now)
    assert now["format"] == 1


def test_stored_events_hold_no_wording(road):
    road.write("ann.toml", 'turn = 1\ncard = "harvets"\n')
    road.write("bob.toml", "turn = 1\ncard = harvest\n")
    done("run", road.path, "--allow-missing")
    stored = (road.path / "turns/01/events.json").read_text("utf-8")
    for player, sentence in (("ann", "Did you mean"), ("bob", "without quote marks")):
        assert sentence in road.report(player)
        assert sentence not in stored


CHANGES = [
    ("__init__.py", __version__, "99.0"),
    ("advice/realm_defaults.py", "max(decision.options, key=gain)", "min(decision.options, key=gain)"),
    ("advice/hero_defaults.py", "return min(options", "return max(options"),
    ("advice/realm_defaults.py", "    ask.Deploy:", "    ask.SiteStronghold: lambda d, _: d.options[-1],\n    ask.Deploy:"),
    ("advice/odds.py", "BATTLES = 2000", "BATTLES = 1"),
    ("bots/general/command.py", "_LATER = 0.8", "_LATER = -5"),
    ("text/story/realm_facts.py", "The fate deck was reshuffled.", "Fate was dealt anew."),
    ("engine/game.py", "MOST_ALTERNATIVES = 8", "MOST_ALTERNATIVES = 1"),
    ("rules/events/war.py", "    token: bool\n", "    token: bool\n    weather: str = ''\n"),
    ("engine/order_cards/marches.py", "token=True", "token=True, weather='fair'"),
    ("formats/__init__.py", "SAVE = Format(", "SAVE = Format(dict, "),
    ("formats/__init__.py", "RECORD = Format(record_with_formats", "RECORD = Format(record_with_formats, dict"),
]  # fmt: skip


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    """The command of a later version, in which all of these have changed."""
    root = tmp_path_factory.mktemp("later")
    for folder in ("pbem", "templates"):
        shutil.copytree(ROOT / folder, root / folder)
    for name, before, after in CHANGES:
        Game(root / "pbem").edit(name, before, after)

    def command(*words):
        call, env = [sys.executable, "-m", "pbem", *words], os.environ | {"PYTHONPATH": str(root)}
        return subprocess.run(call, cwd=root, env=env, capture_output=True, encoding="utf-8").stdout

    return command


@pytest.mark.parametrize("which", ["old", "new"])
def test_a_new_default_bot_sentence_or_field_spoils_no_game(later, request, tmp_path, which):
    game = request.getfixturevalue(which).copy(tmp_path / "copy")
    report = shutil.copy(game.file("ann", "report.json"), tmp_path)
    assert "Played turn" in later("run", game.path, "--allow-missing")
    found = json.loads(later("verify", game.path, report, "--json"))
    assert found["verdict"] == "verified", found
    notes = " ".join(found["notes"])
    assert "was not made as this version would" in notes
    assert "A bot's orders are not those" in notes
    assert "index.html" in later("history", game.path, tmp_path / "site")


def test_a_later_version_still_holds_plans_against_the_orders(later, new, tmp_path):
    game = new.copy(tmp_path / "copy")
    forge(game, "turns/03/plans/ann.toml", r"\Z", "\n[standing]\nfavour = ['bob']\n")
    found = json.loads(later("verify", game.path, "--json"))
    assert (found["verdict"], found["file"]) == ("tampered", "turns/03/plans/ann.toml")


def test_an_honest_game_of_this_version_has_no_notes_but_its_corrections(new):
    assert new.verdict()["notes"] == ["A change of seat at turn 0: away"]


def test_format_1_needs_the_old_default_for_what_its_events_do_not_tell(released, new, monkeypatch):
    def contrary(decision):
        return decision.options[-1] if isinstance(decision, TakeDamage) else in_battle(decision)

    monkeypatch.setattr(defaults, "in_battle", contrary)
    assert new.verdict()["verdict"] == "verified"
    assert Game(released / "war").verdict()["verdict"] == "rules-differ"
    monkeypatch.setitem(format_1_defaults.KEPT, "take-damage", lambda asked, _: in_battle(asked))
    assert Game(released / "war").verdict()["verdict"] == "verified"


@pytest.mark.parametrize("question", format_1_defaults.KEPT)
def test_each_kept_default_of_format_1_is_needed(question, tmp_path, monkeypatch):
    game = Game(unpack("format-1-defaults", tmp_path))
    assert game.verdict()["verdict"] == "verified"
    monkeypatch.delitem(format_1_defaults.KEPT, question)
    assert game.verdict()["verdict"] == "rules-differ"


@pytest.mark.parametrize(
    ("file", "pattern", "change", "found"),
    [
        ("03/plans/ann.toml", "recruit", "fortify", "03/plans/ann.toml"),
        ("03/answers.json", r'(take-autumn", "answer": \[")tactics', r"\1influence", "03/answers.json"),
        ("03/answers.json", r'(choose-dial", "answer": \[")\w+', r"\1gold", "03/answers.json"),
        ("02/answers.json", r'(reckon-odds", "answer": \[")\d+', r"\g<1>1", "02/answers.json"),
        ("04/answers.json", r"\n\]\}", ',\n{"player": "ann", "question": "bid", "answer": []}]}', "04/answers.json"),
        ("03/save.toml", r"archer = [2-8]", "archer = 1", "03/save.toml"),
        ("03/save.toml", r'seed = "....', 'seed = "0000', "03/save.toml"),
    ],
)  # fmt: skip
def test_a_forgery_with_a_mended_chain_is_caught_at_its_turn(
    new, tmp_path, file, pattern, change, found
):
    game = new.copy(tmp_path / "copy")
    forge(game, f"turns/{file}", pattern, change)
    verdict = game.verdict()
    assert (verdict["verdict"], verdict["file"]) == ("tampered", f"turns/{found}")
    assert verdict["turn"] == int(file[:2])
    assert "recorded" not in verdict["cause"]


def test_a_forged_plan_of_format_1_is_caught(old):
    forge(old, "turns/05/plans/ann.toml", 'text = "Hail"', 'text = "I yield"')
    found = old.verdict()
    assert (found["verdict"], found["file"]) == ("tampered", "turns/05/plans/ann.toml")


@pytest.mark.parametrize(
    ("file", "command"),
    [("deadline.json", ["status"]), ("mail/state.json", ["mail", "send"])],
)
def test_each_kind_of_file_from_a_newer_format_is_refused_as_such(old, file, command):
    old.edit(file, "{", '{"format": 99, ')
    assert "format 99" in pbem(*command, old.path).err
