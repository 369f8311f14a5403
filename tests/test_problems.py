"""A problem is an id with arguments, and `pbem.text.problems` has the words for each."""

import ast
import json
import re
from functools import cache

import pytest

from pbem.reading.problems import IN_ENGLISH, Problem
from pbem.text.problems import warnings, worded
from pbem.text.problems.by_id import WORDINGS
from pbem.text.problems.citations import rules_cited
from pbem.text.problems.nouns import NOUNS
from tests.support.driving import ROOT, done, pbem

# An argument that is not here is tried as a number.
SAMPLES = {
    "found": {"kind": "text", "text": "x"},
    "hint": {"kind": "near", "names": ["x"]},
    "noun": "area",
    "reason": "hero-dead",
    "entry": {"area": "1A", "unit": "footman", "count": 2, "reason": "hero-dead"},
    **dict.fromkeys(("names", "keys", "headings", "files"), ("x", "y")),
    ("card-revealed", "card"): "harvest",
    "step": "tile",
    "faction": "elves",
    ("not-plain-text", "what"): "pdf",
    ("quest-untried", "hero"): "Maren",
    ("but-for-luck", "cause"): "It fails.",
    ("repaired", "kind"): "curly",
    ("setup-surplus", "units"): {"footman": 2},
    ("setup-shortfall", "asked"): {"footman": 3},
    ("setup-shortfall", "units"): {"footman": 2},
    ("setup-zero", "units"): {"footman": 2},
    ("rune-outside-realm", "areas"): ["1A", "1B"],
    ("marches-into-hunger", "areas"): ["1A", "1B"],
    ("area-impossible", "areas"): ["1A", "1B"],
    ("area-impossible", "legal"): ["1C"],
}
GENERAL = "Something here needs a second look. Check what was typed."


def samples(id, names):
    return {name: SAMPLES.get((id, name), SAMPLES.get(name, 2)) for name in names}


@cache
def modules():
    paths = sorted((ROOT / "pbem").rglob("*.py"))
    kinds = ast.ImportFrom, ast.ClassDef, ast.Call
    walks = {path: ast.walk(ast.parse(path.read_text("utf-8"))) for path in paths}
    return {path: [n for n in nodes if isinstance(n, kinds)] for path, nodes in walks.items()}


@cache
def calls(*names):
    """Each call of these functions of `pbem.reading`, with the file and line where it stands."""
    found = []
    for path, nodes in modules().items():
        namesakes = {
            alias.name
            for node in nodes
            if isinstance(node, ast.ImportFrom) and not node.module.startswith("pbem.reading")
            for alias in node.names
        }
        if "reading" not in path.parts:
            namesakes |= {node.name for node in nodes if isinstance(node, ast.ClassDef)}
        found += [
            (f"{path.name}:{node.lineno}", node)
            for node in nodes
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in {*names} - namesakes
        ]
    return found


def sites():
    """An id is a literal wherever it is raised, so that a search finds it."""
    return [
        (where, ast.literal_eval(call.args[0]), [keyword.arg for keyword in call.keywords])
        for where, call in calls("problem", "Misread")
        if ast.unparse(call.args[0]) != "IN_ENGLISH"
    ]


def test_every_id_has_a_wording_and_every_wording_is_used():
    assert {id for _, id, _ in sites()} == WORDINGS.keys() - {IN_ENGLISH}


def test_no_two_modules_word_one_id():
    ids = [
        key.value
        for path in (ROOT / "pbem/text/problems").glob("*.py")
        for node in ast.parse(path.read_text("utf-8")).body
        if path.stem != "by_id" and isinstance(node, ast.AnnAssign) and node.target.id == "WORDINGS"
        for key in node.value.keys
    ]
    assert sorted(ids) == sorted(WORDINGS.keys() - {IN_ENGLISH})


def test_the_arguments_fill_the_slots_wherever_a_problem_is_raised():
    for where, id, names in sites():
        assert None not in names, f"{where} should name its arguments"
        arguments = samples(id, names)
        assert WORDINGS[id](**arguments).cause, where
        for name in names:
            fewer = {other: arguments[other] for other in names if other != name}
            assert worded(Problem(id, fewer)) == GENERAL, f"{where} has no use for {name}"


def test_a_problem_cites_just_the_rules_that_its_wording_names():
    for where, id, names in sites():
        if id not in warnings.WORDINGS:  # no report tells a warning
            problem = Problem(id, samples(id, names))
            named = re.findall(r"\b[A-Z]\d+\b", worded(problem))
            assert rules_cited([problem]) == tuple(named), where


def test_a_report_gives_the_rule_that_a_rejected_file_broke(game):
    game.start(next_turn=2, players={"ann": {"played": ["harvest"]}}).send("ann", "harvest")
    done("run", game.path, "--allow-missing")
    page = game.file("ann", "report.html").read_text("utf-8")
    assert 'out until spring (<a href="#rule-O0">O0</a>).' in page
    assert "- **O0.** " in game.report("ann")


def test_every_kind_of_name_has_a_noun():
    given = [call.args[0] for _, call in calls("Word", "Name")]
    given += [call.args[2] for _, call in calls("resolve")]
    assert {noun.value for noun in given if isinstance(noun, ast.Constant)} == NOUNS.keys()


@pytest.mark.parametrize(
    ("id", "arguments"),
    [
        ("from-a-later-release", {"x": 1}),
        ("too-low", {}),
        ("too-low", None),
        ("too-many-keys", {"count": "many"}),
        ("repaired", {"kind": "unheard-of", "lines": 1}),
        ("no-such-key", {"key": "x", "hint": 5}),
        (IN_ENGLISH, {"cause": "Oh.", "fix": 5}),
    ],
)
def test_a_stored_problem_that_no_longer_fits_is_still_told(id, arguments):
    assert worded(Problem(id, arguments, line=3, key="card")) == f"line 3 (card): {GENERAL}"


@pytest.mark.parametrize(
    ("line", "id", "cause", "fix"),
    [
        ("wait = [1]", "not-yes-or-no", "This is a list.", "Write true or false."),
        ("setup.decoy = {}", "not-a-name", "This should name an area, but it is a table.", "Use "),
        ("setup.decoy = 1979-05-27", "not-a-name", "This should name an area, but it is 1979", ""),
        ("event.bid = nan", "not-a-number", "This should be a number, but it is nan.", "Write a"),
        ('harvest.develop = "{x}"', "no-such-name", 'There is no development called "{x}".', "Use"),
        ("resing = true", "no-such-key", '"resing" is not a key', 'Did you mean "resign"?'),
    ],
)
def test_check_gives_the_id_beside_the_words_and_the_report_repeats_them(
    road, line, id, cause, fix
):
    file = road.write("ann.toml", f"turn = 1\ncard = 8\n{line}\n")
    [error] = json.loads(pbem("check", file, "--game", road.path, "--json").out)["errors"]
    assert error.keys() == {"id", "cause", "fix", "file", "line", "key"}
    assert (error["id"], error["line"]) == (id, 3)
    assert error["cause"].startswith(cause)
    assert error["fix"].startswith(fix)
    done("run", road.path, "--allow-missing")
    assert error["cause"] in road.report("ann")


def test_what_is_repeated_of_a_value_is_short_and_printable(road):
    typed = "\\u001b[2J\\u202e" + "x" * 500
    key = road.view("ann")["key"]
    text = f'turn = 1\ncard = "{typed}"\ngame = "{typed[:200]}"\nkey = "{key}"\n"key {typed}" = 1\n'
    file = road.write("ann.toml", text)
    errors = json.loads(pbem("check", file, "--game", road.path, "--json").out)["errors"]
    assert {error["id"] for error in errors} == {"no-such-name", "wrong-game", "key-needs-dot"}
    for error in errors:
        assert (error["cause"] + error["fix"]).isprintable()
        assert "x" * 41 not in error["cause"] + error["fix"]


def test_a_damaged_report_is_told_in_our_own_words(road, tmp_path):
    report = road.view("ann") | {"game": 7}
    (file := tmp_path / "report.json").write_text(json.dumps(report), "utf-8")
    assert "(game): This should be text, but it is 7. Put it in quotes." in pbem("bot", file).err
