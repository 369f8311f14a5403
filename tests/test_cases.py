"""Plays the adjudication cases of tests/cases through the command."""

import re
import tomllib
from functools import cache, partial

import pytest

from pbem.campaign import publishing
from pbem.campaign.storage.folder import Folder
from pbem.pack.content import DECKS
from pbem.pack.loader import STANDARD, load_pack
from pbem.reports.rendering import documents, markdown
from tests.support import laws
from tests.support.driving import BASE, CASES, ROOT, done, merged
from tests.support.short_reports import json_only
from tests.support.sweeps import sampled
from tests.support.whole_games import seen

ALL = [
    case
    for file in sorted(CASES.glob("*.toml"))
    for case in tomllib.loads(file.read_text(encoding="utf-8")).get("case", [])
]
DRAWN = set(sampled((case["name"] for case in ALL), 12, "cases", kind=lambda name: name[0]))
"""The cases whose every file is made. The first letter of a name is its group of rules."""
COMPARED_WHOLE = {"units", "routed", "trained"}
UNORDERED = {"activated", "shown"}


def differences(wanted, found, path):
    """Only the keys given are compared. An empty or zero value also matches a missing one."""
    key = path.rpartition(".")[2]
    if not wanted:
        same = not found
    elif isinstance(wanted, dict) and key not in COMPARED_WHOLE:
        table = found or {}
        return [d for k, v in wanted.items() for d in differences(v, table.get(k), f"{path}.{k}")]
    else:
        same = sorted(wanted) == sorted(found or []) if key in UNORDERED else wanted == found
    return [] if same else [f"{path}: wanted {wanted!r}, found {found!r}"]


def documents_for(case, view):
    """Ann's result is always put in words, and so is whatever is read. Pages are slow to draw."""
    is_result = not view.opening or ("players" in case and "orders" not in case)
    if is_result and view.viewer == "ann" and case["name"] in DRAWN:
        return documents(view)
    if is_result and view.viewer in {"ann", *case.get("told", ()), *case.get("untold", ())}:
        return json_only(view) | {"report.md": markdown(view)}
    return json_only(view)


def meet(questions, game):
    """Each in turn, with its answers or with silence."""
    for question in questions:
        assert game.asked() == (question["kind"], *question["players"])
        for player, answer in question.get("answers", {}).items():
            game.answer(player, **answer)
        done("run", game.path, *["--allow-missing"] * ("answers" not in question))


@pytest.mark.parametrize("case", ALL, ids=lambda case: case["name"])
def test_case(case, game, monkeypatch):
    assert case.keys() & {"expect", "holds", "sees", "told", "untold", "refused"}, (
        "the case asserts nothing"
    )
    monkeypatch.setattr(publishing, "documents", partial(documents_for, case))
    if "players" in case:
        seats = [f"--player={player}" for player in case["players"]]
        done("new", game.path, "--seed=cases", *seats, *["--ask=setup"] * ("set_up" in case))
        if "set_up" in case:
            meet(({"kind": "setup", **question} for question in case["set_up"]), game)
            assert not game.asked()
    else:
        game.start(**case.get("scenario", {}))
    is_played = "players" not in case or "orders" in case
    truth = before = (
        seen(Folder(game.path).save().position) if is_played else game.view("moderator")
    )
    if is_played:
        for player, orders in merged(BASE["orders"], case.get("orders", {})).items():
            if not before["players"][player].get("out"):
                game.send(player, **orders)
        result = game.run()
        assert result.status == case.get("refused", False), result.err
        meet(case.get("questions", []), game)
        truth = game.view("moderator")
        assert "question" not in truth
        if not result.status:
            laws.check_turn(before, truth)
    for law in case.get("holds", []):
        getattr(laws, law)(truth)
    faults = differences(case.get("expect", {"format": 1}), truth, "moderator")
    for viewer, wanted in case.get("sees", {}).items():
        faults += differences(wanted, game.view(viewer), viewer)
    report = cache(game.report)
    for viewer, texts in case.get("told", {}).items():
        faults += [f"{viewer} is not told: {t}" for t in texts if t not in report(viewer)]
    for viewer, texts in case.get("untold", {}).items():
        faults += [f"{viewer} is told: {t}" for t in texts if t in report(viewer)]
    assert not faults


def named():
    return {word for case in ALL for word in case["name"].partition(":")[0].split()}


def test_every_rule_has_a_case():
    rules = set(re.findall(r"\*\*([A-Z]\d+)\*\*", (ROOT / "docs/rules.md").read_text("utf-8")))
    assert {"G1", "O8", "N3"} <= rules
    assert rules - named() == set()
    assert {word for word in named() if re.fullmatch(r"[A-Z]\d+", word)} - rules == set()


def test_every_special_has_a_case():
    assert len(load_pack(STANDARD).units) == 22
    assert load_pack(STANDARD).units.keys() - named() == set()


@pytest.mark.parametrize("section", [*DECKS, "titles", "cities"])
def test_every_card_has_a_case(section):
    assert getattr(load_pack(STANDARD), section).keys() - named() == set()
