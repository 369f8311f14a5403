"""`pbem verify` and `pbem export`."""

import hashlib
import json
import re
import shutil
import zipfile

import pytest

from pbem.campaign import publishing
from pbem.engine import year
from tests.support.driving import Game, done, pbem
from tests.support.sweeps import IS_WHOLE

pytestmark = pytest.mark.xdist_group("audit")  # so that its game is played once
WHISPER = {"to": "bob", "text": "Between ourselves"}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """One year, with a rollback, an amendment, a change of seat, an absence and a bot."""
    game = Game(tmp_path_factory.mktemp("audit") / "war")
    done("new", game.path, "--player=ann", "--player=bob", "--bot=rex", "--years=1")
    game.edit("game.toml", 'email = ""', 'email = "someone@example.org"')
    game.edit("game.toml", 'send_to = ""', 'send_to = "moderator@example.org"')
    for card in ("harvest", "recruit", "conquer", "fortify"):
        game.send(
            "ann",
            card,
            key=game.view("ann")["key"],
            message=[WHISPER, {"to": "all", "text": "Hail"}],
        )
        done("run", game.path, "--allow-missing")
        if card == "recruit":
            game.roll_back(1, "--reshuffle")
            done("run", game.path, "--allow-missing")
            game.amend("players.bob.influence = 9")
            done("seat", game.path, "ann", "--email=new@example.org", "--reason=she moved")
    return game


@pytest.fixture
def copy(finished, tmp_path):
    return finished.copy(tmp_path / "copy")


def kept(game):
    return sorted(game.path.rglob("reports/*/report.json"))


def test_a_corrected_campaign_verifies_and_so_does_its_export(finished, tmp_path):
    done("export", finished.path, tmp_path / "war.zip")
    for archive in (finished.path, tmp_path / "war.zip"):
        assert finished.view()["audit"]["head"] in done("verify", archive, *kept(finished)[::3])
    done("history", tmp_path / "war.zip", tmp_path / "site", "--reveal")
    assert (tmp_path / "site/turn-04.html").exists()


def test_a_slip_in_the_settings_is_no_tampering(copy):
    (copy.path / "game.toml").write_text('deadline.zone = "Londn"', "utf-8")
    assert done("verify", copy.path).startswith("Verified")


def test_an_export_has_no_key_address_or_private_message(copy, tmp_path):
    (copy.path / "turns/01/notes.txt").write_text("someone@example.org")
    done("export", copy.path, tmp_path / "war.zip")
    with zipfile.ZipFile(tmp_path / "war.zip") as archive:
        text = "".join(archive.read(name).decode() for name in archive.namelist())
    views = [json.loads(path.read_bytes()) for path in kept(copy)]
    digests = [e["digest"] for view in views for e in view["events"] if "digest" in e]
    keys = {view["key"] for view in views if "key" in view}
    assert (len(keys), bool(digests)) == (4, True)
    for secret in (*keys, *digests, "example.org", "Between ourselves", 'to = ["bob"]'):
        assert secret not in text
    assert "Hail" in text


def test_a_running_game_is_not_exported(road, tmp_path):
    assert "not over" in pbem("export", road.path, tmp_path / "war.zip").err


def test_the_seed_is_promised_from_the_start_and_shown_at_the_end(finished):
    first, last = (
        json.loads(done("show", finished.path, "--json", "--turn", turn))["audit"]
        for turn in (0, 4)
    )
    assert hashlib.sha256(last["seed"].encode()).hexdigest() == first["seed_hash"]
    assert last["seed"] in finished.report("ann")
    assert "was chosen" not in finished.report("ann")
    earlier = [
        raw for name, raw in finished.snapshot().items() if "/reports/" in name and "04" not in name
    ]
    assert not any(last["seed"].encode() in raw for raw in earlier)


def test_a_chosen_seed_is_declared(road):
    assert "seed was chosen" in road.report("public")


def test_a_player_is_shown_the_plain_digest_of_their_file_and_nobody_else_is(road):
    digest = hashlib.sha256(road.send("ann").read_bytes()).hexdigest()
    road.play()
    assert digest in road.report("ann")
    assert digest not in road.report("bob") + json.dumps(road.view("bob"))


def test_the_chain_holds_no_digest_that_a_guess_could_match(road):
    files = road.play().snapshot()
    link = json.dumps(json.loads(files["turns/01/record.json"])["link"])
    assert not any(hashlib.sha256(raw).hexdigest() in link for raw in files.values())


@pytest.mark.parametrize(
    ("file", "pattern", "change", "turn"),
    [
        ("turns/03/orders/ann.toml", "conquer", "mobilize", 3),
        ("turns/03/orders/ann.toml", "ourselves", "friends", 3),
        ("turns/03/plans/ann.toml", "conquer", "mobilize", 3),
        ("turns/03/answers.json", "conquer", "mobilize", 3),
        ("turns/01/orders/bots/rex.toml", "card = ", "card =  ", 1),
        ("turns/02/save.toml", r"(units = \{ \S+ = )\d", r"\g<1>7", 2),
        ("turns/01/save.toml", r"(fate = \[)(\d+), (\d+)", r"\1\3, \2", 1),
        ("turns/00/save.toml", r'seed = ".', 'seed = "x', 0),
        ("turns/03/save.toml", r'seed = "....', 'seed = "0000', 3),
        ("turns/01/events.json", "ourselves", "friends", 1),
        ("turns/03/events.json", '"supremacy": false', '"supremacy": true', 3),
        ("turns/03/record.json", '"season"', '"seat"', 3),
        ("turns/03/record.json", "(?s).*", "", 3),
        ("turns/01/reports/bob/report.md", "Reference", "Referee", 1),
        ("pack/fate.toml", '"blank"', '"special"', 0),
        ("corrections/02-amendment-at-turn-02/patch.toml", "9", "8", 2),
        ("corrections/01-rollback-at-turn-01/correction.toml", "late", "lost", 1),
    ],
)
def test_a_change_is_caught_at_its_turn_and_file(copy, file, pattern, change, turn):
    text = (copy.path / file).read_text("utf-8")
    (copy.path / file).write_text(re.sub(pattern, change, text, count=1), "utf-8")
    result = pbem("verify", copy.path, "--json")
    found = json.loads(result.out)
    assert (found["verdict"], found["turn"], found["file"]) == ("tampered", turn, file)
    assert result.status == 1
    if IS_WHOLE or turn == 0:  # it is the same verdict in words, and these are the quickest
        assert pbem("verify", copy.path).status == 1


def test_a_missing_turn_or_correction_is_caught(copy, tmp_path):
    other = copy.copy(tmp_path / "other")
    shutil.rmtree(copy.path / "corrections/02-amendment-at-turn-02")
    assert copy.verdict()["verdict"] == "tampered"
    last = shutil.copy(other.file("ann", "report.json"), tmp_path)
    shutil.rmtree(other.path / "turns/04")
    assert "taken out" in other.verdict(last)["cause"]


def test_a_turn_run_again_in_secret_is_caught_by_a_kept_report(road, tmp_path):
    forged = road.copy(tmp_path / "forged").play(bob={"card": "harvest"})
    report = road.play().file("ann", "report.json")
    assert forged.verdict()["verdict"] == "verified"
    assert (forged.verdict(report)["verdict"], forged.verdict(report)["turn"]) == ("tampered", 1)


def test_a_doctored_report_is_caught(road, tmp_path):
    doctored = tmp_path / "report.json"
    doctored.write_text(json.dumps(road.play().view("ann")).replace('"archer": 2', '"archer": 1'))
    assert "does not show" in road.verdict(doctored)["cause"]


@pytest.mark.parametrize(("version", "verdict"), [(None, "tampered"), ("0.0.1", "rules-differ")])
def test_another_ruling_is_told_apart_from_tampering(game, monkeypatch, version, verdict):
    game.start(next_turn=2).play()
    with monkeypatch.context() as then:
        then.setattr(year, "AUTUMN_INFLUENCE", 3)
        if version:
            then.setattr(publishing, "__version__", version)
        game.play()
    found = game.play().verdict()
    assert (found["verdict"], found["turn"], found["file"]) == (verdict, 3, "turns/03/save.toml")


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut", b"PK\x05\x06" + bytes(18)])
def test_a_file_that_is_no_export_is_refused(tmp_path, content):
    (tmp_path / "x.zip").write_bytes(content)
    assert "x.zip" in pbem("verify", tmp_path / "x.zip").err


def test_an_export_is_checked_against_a_kept_order_file(finished, tmp_path):
    done("export", finished.path, tmp_path / "war.zip")
    sent = (finished.path / "turns/03/orders/ann.toml").read_text("utf-8")
    for text, status in ((sent, 0), (sent.replace("conquer", "mobilize"), 1)):
        (tmp_path / "mine.toml").write_text(text, "utf-8")
        result = pbem("verify", tmp_path / "war.zip", tmp_path / "mine.toml")
        assert (result.status, "at turn 3" in result.err) == (status, bool(status))


def test_the_order_of_units_in_a_file_does_not_spoil_a_replay(road):
    place = {"HA": {"siege-tower": 1, "knight": 1, "bowman": 3}}
    road.play(ann={"card": "recruit", "recruit": {"place": place}})
    assert road.verdict()["verdict"] == "verified"


@pytest.mark.parametrize("lost", ["02", "02/record.json", "03/record.json"])
def test_a_rollback_mends_a_chain_that_has_lost_a_link(road, tmp_path, lost):
    report = shutil.copy(road.play().play().play().file("ann", "report.json"), tmp_path)
    path = road.path / "turns" / lost
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert road.verdict()["verdict"] == "tampered"
    road.roll_back(1)
    found = road.play().verdict(report)
    assert found["verdict"] == "verified"
    assert "is lost, but was withdrawn" in " ".join(found["notes"])


def test_a_stacked_deck_is_announced_and_listed(road):
    road.amend("decks.fate = [1, 2, 3]", "for luck")
    assert "The order of a deck was set: fate" in road.report("bob")
    assert "An amendment at turn 0: for luck" in done("verify", road.path)
