"""A season that has stopped at a question, and every command that can meet one."""

import json
import re
import tomllib
import zipfile
from html import unescape

import pytest

from tests.support.driving import Game, done, merged, pbem
from tests.support.faults import failing
from tests.support.linking import Door
from tests.support.post import attached, configure, fetch, mail, outbox, quoted, summary, text_of
from tests.support.sweeps import sampled_steps

pytestmark = pytest.mark.usefixtures("no_pictures", "rough_odds")
TO_1C = {"march": [{"to": "1C", "from": {"EA": "all"}}]}
TYPED = '[[march]]\nto = "1C"\nfrom.EA = "all"\n'


def begin(game, **scenario):
    """Ann marches first, and so bob is asked about his march on 1D."""
    armies = {"HA": {"units": {"footman": 2}}, "EA": {"units": {"archer": 2}}}
    game.start("--ask=turn", "--ask=battle", **merged({"areas": armies}, scenario))
    game.send("ann", "mobilize", march=[{"to": "1B", "from": {"HA": "all"}}])
    game.send("bob", "conquer", march=[{"to": "1D", "from": {"EA": "all"}}])
    return game


@pytest.fixture(scope="module")
def _stopped(tmp_path_factory):
    game = begin(Game(tmp_path_factory.mktemp("stopped") / "war"))
    done("run", game.path)
    return game


@pytest.fixture
def stopped(_stopped, game):
    return _stopped.copy(game.path)


def bobs_army(game):
    assert game.asked() is None
    assert game.verdict()["verdict"] == "verified"
    areas = game.view()["areas"]
    return [code for code, area in areas.items() if "archer" in area.get("units", {})]


def test_a_question_shows_the_season_so_far_and_the_orders_as_they_stand(stopped):
    state = stopped.status()
    assert state["question"] == {"number": 1, "kind": "turn", "players": ["bob"]}
    assert (state["next_turn"], [p.name for p in stopped.path.glob("turns/*")]) == (1, ["00"])
    assert stopped.view("bob")["areas"]["1B"]["units"] == {"footman": 2}
    assert "It is your turn to play Conquer" in stopped.report("bob")
    assert "It is your turn" not in stopped.report("ann")
    assert "pbem verify" not in stopped.report("bob")  # which takes a whole turn's report only
    form = stopped.file("bob", "orders.toml")
    assert 'to = "1D"' in form.read_text("utf-8")
    assert "1D" in done("check", form, "--report", stopped.file("bob", "report.json"))
    assert stopped.verdict()["verdict"] == "verified"

    assert "bob has sent no answer" in stopped.run().err
    stopped.write("bob.toml", form.read_bytes())
    done("run", stopped.path)
    assert bobs_army(stopped) == ["1D"]
    assert not list(stopped.path.glob("questions/*"))


def test_the_form_of_a_question_shows_how_to_waive_it(game, no_pages):
    areas = {"HA": {"units": {"footman": 3}}, "1A": {"owner": "bob", "units": {"archer": 1}}}
    waiving = {"bob": {"standing": {"waive": ["rune"]}}}
    game.start(rules={"ask": ["all"]}, areas=areas, players=waiving)
    game.play(ann={"card": "conquer", "march": [{"to": "1A", "from": {"HA": "all"}}]})
    while asked := game.asked():
        form = game.file("bob", "orders.toml").read_text("utf-8")
        game.write("bob.toml", re.sub(r"(?m)^# (\[standing\]|waive)", r"\1", form))
        done("run", game.path)
        assert game.asked() != asked
    assert game.view("bob")["players"]["bob"]["standing"]["waive"] == ["rune", "battle", "turn"]


@pytest.mark.parametrize(
    ("player", "text", "said"),
    [
        ("bob", "turn = 1\ncard = 'conquer'", "question = 1"),
        ("bob", "turn = 1\nquestion = 2", "question = 1"),
        ("bob", "turn = 1\nquestion = 1\ncard = 'harvest'", "Conquer"),
        ("ann", "turn = 1\nquestion = 1", "another player's answer"),
    ],
    ids=["no number", "another number", "another card", "not asked"],
)
def test_a_file_that_is_no_answer_is_refused(stopped, player, text, said):
    stopped.write(f"{player}.toml", text)
    before, result = stopped.snapshot(), stopped.run()
    assert (result.status, stopped.snapshot()) == (1, before)
    assert said in result.err


def test_an_answer_is_sealed_and_can_be_shown_to_have_been_played(stopped, tmp_path):
    (kept := tmp_path / "kept.toml").write_bytes(stopped.answer("bob", **TO_1C).read_bytes())
    done("run", stopped.path)
    assert bobs_army(stopped) == ["1C"]
    assert stopped.verdict(kept)["verdict"] == "verified"
    stopped.edit("turns/01/plans/question-1/bob.toml", "1C", "1D")
    assert stopped.verdict()["verdict"] == "tampered"


def test_the_history_ends_at_the_last_whole_turn_and_an_export_waits(stopped, tmp_path):
    done("history", stopped.path, tmp_path / "site", "--as", "ann")
    assert [path.name for path in (tmp_path / "site").glob("turn-*.html")] == ["turn-00.html"]
    assert "not over" in pbem("export", stopped.path, tmp_path / "all.zip").err


def test_an_export_replays_the_answers_and_keeps_their_secrets(game, tmp_path, no_pages):
    begin(game, rules={"runes_to_win": 1}, areas={"1C": {"rune": "real"}})
    done("run", game.path)
    whisper = [{"to": "ann", "text": "between us"}]
    game.answer("bob", **TO_1C, message=whisper, key=(key := game.view("bob")["key"]))
    done("run", game.path)
    assert "between us" in game.report("ann")
    done("export", game.path, tmp_path / "all.zip")
    assert Game(tmp_path / "all.zip").verdict()["verdict"] == "verified"
    with zipfile.ZipFile(tmp_path / "all.zip") as export:
        everything = b"".join(map(export.read, export.namelist())).decode(errors="replace")
    assert (key in everything, "between us" in everything) == (False, False)


@pytest.mark.parametrize("correction", ["rollback", "amendment"])
def test_a_correction_starts_the_season_again_with_its_first_orders(stopped, correction):
    stopped.answer("bob", **TO_1C)
    if correction == "rollback":
        stopped.roll_back(0)
    else:
        assert "It starts again" in stopped.amend("players.ann.influence = 9").out
    assert (stopped.asked(), stopped.view()["areas"]["1B"].get("units")) == (None, None)
    assert "starts again" in stopped.report("bob")
    done("run", stopped.path)
    assert stopped.asked() == ("turn", "bob")
    done("run", stopped.path, "--allow-missing")
    assert bobs_army(stopped) == ["1D"]


def test_a_rollback_returns_the_first_orders_of_a_season_that_had_stopped(stopped):
    stopped.answer("bob", **TO_1C)
    done("run", stopped.path)
    stopped.roll_back(0)
    done("run", stopped.path)
    done("run", stopped.path, "--allow-missing")
    assert bobs_army(stopped) == ["1D"]


def test_a_newcomer_takes_over_the_question(stopped):
    key = stopped.view("bob")["key"]
    done("seat", stopped.path, "bob", "--email=eve@example.org", "--reason=bob has left")
    assert stopped.asked() == ("turn", "bob")
    assert key not in stopped.file("bob", "orders.toml").read_text("utf-8")
    stopped.answer("bob", **TO_1C, key=stopped.view("bob")["key"])
    done("run", stopped.path)
    assert bobs_army(stopped) == ["1C"]


def test_a_bot_that_takes_the_seat_keeps_nobody_waiting(stopped):
    done("seat", stopped.path, "bob", "--bot", "--reason=bob has left")
    done("run", stopped.path)
    assert bobs_army(stopped) == ["1D"]


def test_an_answer_comes_by_link(stopped):
    door = Door(stopped)
    assert "It is your turn to play Conquer" in door.get("bob").text
    assert door.put("ann", "turn = 1\nquestion = 1\n").status_code == 422
    said = door.put("bob", f"turn = 1\nquestion = 1\n{TYPED}")
    assert (said.status_code, "1C" in json.dumps(said.json["steps"])) == (200, True)
    done("tick", stopped.path)
    assert bobs_army(stopped) == ["1C"]


@pytest.fixture
def by_mail(game, now):
    configure(begin(game), deadline={"every": "3 days", "zone": "UTC"})
    done("tick", game.path)
    return game


def test_a_question_is_mailed_to_the_one_who_is_asked_and_answered_by_a_reply(by_mail):
    mails = [each for each in outbox(by_mail) if "question" in each["Subject"]]
    assert summary(mails) == [("bob", "Turn 1: question 1 is for you")]
    assert b"question = 1" in attached(mails[0])["orders.toml"]
    assert "with a `card`, you replace" in text_of(mails[0])
    heading = f'turn = 1\nquestion = 1\nkey = "{by_mail.view("bob")["key"]}"\n'
    fetch(by_mail, mail(f"{heading}{TYPED}\n{quoted(text_of(mails[0]))}"))
    done("tick", by_mail.path)
    assert bobs_army(by_mail) == ["1C"]
    assert {"ann", "bob"} <= {to for to, what in summary(outbox(by_mail)) if "question" not in what}


def test_a_reply_with_no_answer_in_it_is_not_told_to_name_a_card(by_mail):
    fetch(by_mail, mail(quoted(text_of(asking(by_mail)))))
    assert "An answer needs `question = 1`." in text_of(outbox(by_mail)[0])


def asking(game):
    (found,) = [each for each in outbox(game) if "question" in each["Subject"]]
    return found


def test_a_quotation_of_a_chinese_question_is_no_answer_and_a_copy_is(game):
    configure(begin(game), players={"bob": {"language": "zh-Hant"}})
    done("tick", game.path)
    (ours,) = [each for each in outbox(game) if "提問" in each["Subject"]]
    text, html = text_of(ours), ours.get_body(["html"]).get_content()
    for reply in (mail(quoted(text)), mail(text), mail(html, subtype="html")):
        fetch(game, reply)
        assert (len(outbox(game)), list(game.inbox.iterdir())) == (1, [])
    orders = re.search(r'(?s)turn = 1.*?card = "征服".*?"全部"', text)[0]
    fetch(game, mail(f"{orders.replace('1D', '1C')}\n\n{quoted(text)}"))
    done("tick", game.path)
    assert bobs_army(game) == ["1C"]


def test_a_questions_mail_has_the_orders_to_copy_and_their_forecast(by_mail):
    ours = asking(by_mail)
    text, html = text_of(ours), ours.get_body(["html"]).get_content()
    orders, forecast = re.search(r"(?s)there.\n\n(.*)\nIf you change(.*)To change", text).groups()
    assert tomllib.loads(orders)["march"] == [{"to": "1D", "from": {"EA": "all"}}]
    assert "2 archers" in forecast
    assert 'to = "1D"' in unescape(html)
    assert "2 archers" in html.partition("If you change nothing")[2].partition("</ul>")[0]
    for quotation in (quoted(text), f"From: war@example.org\n\n{text}"):
        fetch(by_mail, mail(quotation))
        assert summary(outbox(by_mail)) == [("bob", "No orders found")]
    fetch(by_mail, mail(f"Hello,\n{orders.replace('1D', '1C')}\n{quoted(text)}"))
    done("tick", by_mail.path)
    assert bobs_army(by_mail) == ["1C"]


@pytest.mark.parametrize("words", ["No change.", "keep\n\nSent from my iPhone", "不變。"])
def test_a_reply_of_no_change_is_an_answer(by_mail, words):
    fetch(by_mail, mail(f"{words}\n\n{quoted(text_of(asking(by_mail)))}"))
    assert "was read as an answer that keeps your orders" in text_of(*outbox(by_mail))
    done("tick", by_mail.path)
    assert bobs_army(by_mail) == ["1D"]


def test_words_that_may_mean_something_else_are_no_answer(by_mail):
    quotation = quoted(text_of(asking(by_mail)))
    for words in ("2", "No change?", "No change, unless she attacks"):
        fetch(by_mail, mail(f"{words}\n\n{quotation}"))
    assert len(by_mail.status()["waiting_questions"]) == 3
    assert not list(by_mail.inbox.iterdir())
    for words in (TYPED, "no change"):
        fetch(by_mail, mail(f"{words}\n\n{quotation}"))
    done("tick", by_mail.path)
    assert bobs_army(by_mail) == ["1C"]


def test_the_form_offers_no_second_card_once_the_cards_are_revealed(stopped):
    assert "[second-card]" not in stopped.file("bob", "orders.toml").read_text("utf-8")


def warnings_at(game, player, **preferences):
    file = game.answer(player, **{"this-season": preferences})
    said = done("check", file, "--report", game.file(player, "report.json"), "--json")
    found = json.loads(said)["warnings"]
    return [f"{w['cause']} {w['fix']}" for w in found if w["id"] == "area-impossible"]


def test_a_defender_is_offered_only_real_choices_and_warned_of_an_impossible_retreat(game):
    areas = {"HA": {"units": {"footman": 5}}, "1B": {"owner": "bob", "units": {"warrior": 4}}}
    areas |= {code: {"owner": "bob", "units": {"archer": 1}} for code in ("1C", "2A")}
    areas["2A"]["hex"] = [2, 1]
    game.start("--ask=battle", areas=areas)
    game.play(ann={"card": "conquer", "march": [{"to": "1B", "from": {"HA": "all"}}]})
    form = game.file("bob", "orders.toml").read_text("utf-8")
    assert re.findall(r"(?m)^# (\w+) =", form) == ["retreat_to", "waive"]
    assert '"key":["defences"]' not in game.file("bob", "report.html").read_text("utf-8")
    done("run", game.path, "--allow-missing")
    assert warnings_at(game, "bob", retreat_to=["2A"]) == []
    assert warnings_at(game, "bob", retreat_to=["HA", "2A"]) == [
        "You cannot retreat to HA, so that is passed over. You can name 1A, 1C or 2A."
    ]


def test_an_impossible_area_for_a_rune_is_warned_of(game, no_pages):
    areas = {"HA": {"rune": "real"}, "1A": {"owner": "ann", "units": {"footman": 1}}}
    areas["1A"]["rune"] = "decoy"
    gift = {"season": "spring", "effects": [{"do": "rune"}]}
    scenario = {"pack": {"seasons": {"gift": gift}}, "season_card": "gift"}
    game.start("--ask=rune", areas=areas, rules={"events": True}, **scenario).play()
    game.answer("bob", **{"this-season": {"hide_real": "EA", "hide_decoy": "1D"}})
    done("run", game.path)
    for code in ("EA", "HA", "1A"):
        (said,) = warnings_at(game, "ann", hide_real=[code], discard_decoys=["none"])
        assert f"cannot go in {code}" in said
        assert said.endswith("You can name 1B or 1C.")
    assert warnings_at(game, "ann", hide_real=["1A"], discard_decoys=["1A"]) == []
    assert "cannot go in 1B" in warnings_at(game, "ann", hide_real="1B", hide_decoy="1B")[0]
    assert warnings_at(game, "ann", discard_decoys=["HA"]) == [
        "You have no decoy in HA, so that is passed over. You can name 1A."
    ]


def test_silence_ends_a_question_at_its_own_deadline_and_is_no_missed_turn(by_mail, now):
    outbox(by_mail)
    now.pass_(hours=11)
    done("tick", by_mail.path)
    assert by_mail.asked() == ("turn", "bob")
    assert {to for to, _ in summary(outbox(by_mail))} <= {"bob"}
    now.pass_(hours=1, minutes=30)
    done("tick", by_mail.path)
    assert bobs_army(by_mail) == ["1D"]
    assert "steward" not in by_mail.report("ann")


@pytest.mark.parametrize("is_fatal", [False, True], ids=["disk full", "killed"])
@pytest.mark.parametrize("step", ["stopping", "going on", "rolling back"])
def test_a_failure_at_any_step_leaves_the_old_game_or_the_new(
    game, tmp_path, no_prose, step, is_fatal
):
    begin(game)
    if step != "stopping":
        done("run", game.path)
        game.answer("bob", **TO_1C)
    verb, *words = ["rollback", "--to=0", "--reason=why"] if step == "rolling back" else ["run"]
    whole = game.copy(tmp_path / "whole")
    with failing(10**6, is_fatal) as counted:
        done(verb, whole.path, *words)
    old, new, outcomes = game.snapshot(), whole.snapshot(), set()
    for number in sampled_steps(counted.steps, is_fatal):
        victim = game.copy(tmp_path / "victim")
        with failing(number, is_fatal) as fault:
            pbem(verb, victim.path, *words)
        victim.status()
        outcomes.add(is_new := victim.snapshot() == new)
        assert is_new or victim.snapshot() == old, fault.steps
    assert outcomes == {False, True}
