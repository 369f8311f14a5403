"""A seat in Traditional Chinese, beside one in English."""

# Chinese has its own punctuation.
# ruff: noqa: RUF001

import re
import tomllib
from base64 import b64encode

import pytest
import tomli_w

from pbem.reports.map import picture
from tests.support import leaks
from tests.support.driving import Game, done, merged, pbem
from tests.support.linking import Door
from tests.support.post import configure, fetch, mail, outbox, text_of
from tests.support.released import unpack

pytestmark = pytest.mark.usefixtures("rough_odds")

CHINESE = re.compile("[\u4e00-\u9fff]")
ARMY = {"HA": {"units": {"footman": 3, "knight": 1}, "stronghold": "intact"}}
SEATS = {"ann": {"language": "zh-Hant"}}
AWKWARD = "許功蓋、我們結盟吧"
"""In Big5 each of the first three ends in a backslash."""


@pytest.fixture
def war(prepared):
    return prepared(lambda game: game.start("--language=ann=zh-Hant", areas=ARMY), False)


def checked(game, orders, player="ann"):
    raw = orders if isinstance(orders, bytes) else f"turn = 1\n{orders}".encode()
    return Door(game).check(player, raw).json


def english_in(text):
    return set(leaks.in_markdown(text)) - {"ann", "bob", "war", "SHA"} - codes_in(text)


def codes_in(text):
    return set(re.findall(r"(?<![A-Za-z])(?:[A-Z]|[HEUO][ABC])(?![A-Za-z])", text))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (
            'card = "徵募"\nrecruit.dials = "食物、木材"',
            'card = 5\nrecruit.dials = ["food", "wood"]',
        ),
        (
            'card = "征服"\n[[march]]\nto = "1A"\nfrom.HA = "2名步兵、1 騎士"\nfallback="是"',
            'card = 3\n[[march]]\nto = "1A"\nfrom.HA = { footman = 2, knight = 1 }\nfallback=true',
        ),
        (
            'card = "動員"\n[[march]]\nto = "1A"\nfrom.HA = "全部"\nlose_first = "步兵"',
            'card = 2\n[[march]]\nto = "1A"\nfrom.HA = "all"\nlose_first = "footman"',
        ),
    ],
)
def test_orders_in_chinese_are_the_same_orders(war, typed, meant):
    assert checked(war, typed)["orders"] == checked(war, meant)["orders"]


@pytest.mark.parametrize(
    "party", ["兩名步兵和一名騎士", "2 個步兵、1位騎士", "步兵兩名，騎士×1", "步兵 2，騎士 x1"]
)
def test_units_are_counted_as_chinese_counts_them(war, party):
    orders = checked(war, f"card = 2\n[march]\nto: 1A\nfrom.HA: {party}")["orders"]
    assert orders["march"][0]["from"]["HA"] == {"footman": 2, "knight": 1}


@pytest.mark.parametrize(
    ("remark", "word"),
    [("記得留1步兵在家", "步兵"), ("不行的話改打招募", "招募"), ("順便拿元帥", "元帥")],
)
def test_a_remark_that_names_a_thing_in_chinese_may_be_an_order(war, remark, word):
    (error,) = checked(war, f'card = "收成"\n\n{remark}')["errors"]
    assert (error["id"], f"「{word}」" in error["cause"]) == ("may-be-an-order", True)


@pytest.mark.parametrize("name", ["Fern Hollow", "fern-hollow", "蕨葉谷"])
def test_an_area_may_be_called_by_its_name_in_either_language(game, name):
    game.start(areas=ARMY | {"1A": {"name": "Fern Hollow"}})
    orders = checked(game, f'card = 2\n[[march]]\nto = "{name}"\nfrom.HA = "all"')["orders"]
    assert orders["march"][0]["to"] == "1A"


def test_a_name_that_two_areas_share_means_neither(game):
    game.start(areas=ARMY | {code: {"name": "Fern Hollow"} for code in ("1A", "1B")})
    (error,) = checked(game, 'card = 2\n[[march]]\nto = "Fern Hollow"\nfrom.HA = "all"')["errors"]
    assert all(code in error["cause"] + error["fix"] for code in ("1A", "1B"))


def test_a_bots_advice_names_things_in_the_seats_language(war):
    advice = done("bot", war.path / "turns/00/reports/ann/report.json", "--level=general")
    assert CHINESE.search(tomllib.loads(advice)["card"])


def test_a_chinese_greeting_or_signature_is_no_order(game, no_pages):
    done("new", game.path, "--player=黑騎士", "--player=bob", "--language=zh-Hant")
    orders = 'turn = 1\nplayer = "黑騎士"\ncard = "收成"'
    file = game.write("mine.toml", f"主持人你好：\n{orders}\n龍年快樂，謝謝！\n黑騎士敬上\n")
    assert "未讀取：「黑騎士敬上」" in done("check", file, "--game", game.path)


def test_heroes_tactics_and_choices_may_be_named_in_chinese_and_are_stored_by_id(game):
    game.start(
        "--language=zh-Hant",
        next_turn=2,
        rules={"events": True},
        season_card="a-fair",
        pack={"seasons": {"a-fair": {"season": "summer", "choices": {"plan": [], "feast": []}}}},
        players={"ann": {"tactics": ["ambush"]}},
        heroes={"maren": {"owner": "ann", "area": "HA"}},
    )
    hero, tactic = {"name": "瑪倫", "train": ["智慧"]}, {"card": "伏擊"}
    game.play(ann={"event": {"choice": "設宴"}, "hero": [hero], "tactic": [tactic]})
    plan = (game.path / "turns/02/plans/ann.toml").read_text("utf-8")
    assert plan.isascii()
    assert all(f'"{id}"' in plan for id in ("feast", "maren", "wisdom", "ambush"))
    assert game.verdict()["verdict"] == "verified"


def test_a_mistake_is_told_in_chinese_with_chinese_names(war):
    (error,) = checked(war, 'card = "徵幕"')["errors"]
    assert (error["id"], error["key"]) == ("no-such-name", "card")
    assert "徵募" in error["fix"]
    assert not re.search("[a-z]", error["cause"] + error["fix"])


def in_big5(game):
    heading = f'turn = 1\nkey = "{game.view("ann")["key"]}"\ncard = "徵募"\n'
    return f'{heading}[[message]]\nto = "all"\ntext = "{AWKWARD}"\n'.encode("cp950")


def as_body(game, charset):
    head = f"Content-Type: text/plain{charset}\nContent-Transfer-Encoding: base64\n\n"
    fetch(game, head.encode() + b64encode(in_big5(game)))


def handed_in(game):
    (file := game.path.with_name("ann.toml")).write_bytes(in_big5(game))
    assert "Big5" in done("submit", game.path, file)


BIG5_DOORS = {
    "inbox": lambda game: game.write("ann.toml", in_big5(game)),
    "submit": handed_in,
    "link": lambda game: Door(game).put("ann", in_big5(game)),
    "attachment": lambda game: fetch(game, mail(attach={"orders.toml": in_big5(game)})),
    "declared body": lambda game: as_body(game, "; charset=big5"),
    "undeclared body": lambda game: as_body(game, ""),
}


@pytest.mark.parametrize("door", BIG5_DOORS)
def test_big5_is_read_rightly_by_any_door(war, door, no_pages):
    (kept := war.path.parent / "kept").mkdir()
    (kept / "ann.toml").write_bytes(in_big5(war))
    BIG5_DOORS[door](configure(war, players=SEATS))
    war.send("bob")
    done("run", war.path)
    assert war.view()["players"]["ann"]["played"] == ["recruit"]
    assert AWKWARD in war.report("bob")
    assert war.verdict(kept / "ann.toml")["verdict"] == "verified"


def test_a_chinese_players_own_check_reads_big5_and_an_english_seats_file_is_western(war):
    file = war.write("ann.toml", in_big5(war))
    assert "徵募" in done("check", file, "--report", war.file("ann", "report.json"))
    western = 'turn = 1\ncard = "harvest"\n[[message]]\nto = "all"\ntext = "Süße"'.encode("cp1252")
    assert checked(war, western, "bob")["orders"]["message"][0]["text"] == "Süße"


def test_a_big5_file_is_known_by_a_chinese_name_in_it(game, no_pages):
    done("new", game.path, "--player=許功", "--player=bob", "--language=許功=zh-TW")
    game.write("mine.toml", 'turn = 1\nplayer = "許功"\ncard = "徵募"\n'.encode("cp950"))
    assert game.status()["players"]["許功"]["orders"] == "in"


def campaign(game, language):
    """Ann plays by mail and bob by link, and then the other way about. Gives all their mail."""
    game.start(f"--language=ann={language}", rules={"years": 1}, areas=ARMY)
    deadline = {"every": "3 days", "zone": leaks.ZONE}
    configure(game, players={"ann": {"language": language}}, deadline=deadline)
    door, mails = Door(game), []
    for turn, card in enumerate(["mobilize", "harvest", "recruit", "fortify"], 1):
        done("mail", "send", game.path)
        mails += outbox(game)
        by_mail, by_link = ("ann", "bob") if turn % 2 else ("bob", "ann")
        slip = f'turn = {turn}\nkey = "{game.view(by_mail)["key"]}"\n'
        march = '[[march]]\nto = "1A"\nfrom.HA = "all"\n' if turn == 1 else ""
        letter = '[[message]]\nto = "all"\ntext = "你好"\n'
        fetch(game, mail(f'{slip}card = "{card}"\n{march}', headers={"Message-ID": f"<{turn}@x>"}))
        fetch(game, mail(slip + letter, headers={"Message-ID": f"<letter{turn}@x>"}))
        assert door.put(by_link, f'turn = {turn}\ncard = "{card}"').status_code == 200
        done("run", game.path)
    done("mail", "send", game.path)
    return [*mails, *outbox(game)]


def test_a_whole_campaign_plays_in_two_languages_and_neither_seat_sees_the_others(
    tmp_path, now, no_pictures
):
    def bobs(game, mails):
        files = [
            path for who in ("bob", "public") for path in game.path.glob(f"**/reports/{who}/*")
        ]
        texts = [path.read_text("utf-8") for path in sorted(files)]
        texts += [m["Subject"] + text_of(m) for m in mails if "bob" in m["To"]]
        texts.append(Door(game).get("bob").text)
        return [re.sub(r"[0-9a-f]{16,}", "", text) for text in texts]

    for name in ("mixed", "english"):
        (tmp_path / name).mkdir()
    mixed, english = Game(tmp_path / "mixed/war"), Game(tmp_path / "english/war")
    mails = campaign(mixed, "zh-Hant")
    assert bobs(mixed, mails) == bobs(english, campaign(english, "en"))
    assert mixed.view()["winner"]
    assert (
        mixed.verdict(*mixed.path.glob("turns/*/reports/ann/report.json"))["verdict"] == "verified"
    )

    to_ann = [message for message in mails if "ann" in message["To"]]
    assert len(to_ann) > 10
    assert all(CHINESE.search(message["Subject"]) for message in to_ann)
    assert "2025 年 3 月 6 日" in text_of(to_ann[0])
    assert 'lang="zh-Hant"' in Door(mixed).get("ann").text


def test_no_english_word_is_left_in_a_report(game, no_pages):
    seats = ["--player=ann", "--bot=bob", "--language=zh-Hant", "--years=2", "--seed=chinese"]
    done("new", game.path, *seats)
    while "winner" not in game.view():
        game.write("ann.toml", done("bot", game.file("ann", "report.json")))
        done("run", game.path)
    reports = [path.read_text("utf-8") for path in game.path.glob("turns/*/reports/*/report.md")]
    assert "戰鬥" in "".join(reports)
    assert english_in("\n".join(reports)) == set()
    assert english_in("ann 失去了 2 footmen") == {"footmen"}


def test_a_house_pack_gives_names_and_a_missing_one_falls_back(game):
    unit = {"side": "humans", "shape": "circle", "health": 1, "initiative": 2, "pieces": 4}
    card = {"when": "battle", "effects": [{"do": "strength", "amount": 1}], "flavour": "Low."}
    names = {"war-dog": {"name": "戰犬", "measure": "隻"}, "Low.": "低調。", "footman": "劍士"}
    game.start(
        "--language=zh-Hant",
        pack={
            "units": {"war-dog": unit, "pikeman": unit},
            "tactics": {"ambush": card | {"name": "Foul Play"}},
            "names": {"zh-hant": names, "en": {"pikeman": {"name": "pike", "plural": "pikes"}}},
        },
        players={"ann": {"tactics": ["ambush"]}},
        areas={"HA": {"units": {"war-dog": 2, "pikeman": 3, "footman": 1}}},
    )
    report = game.report("ann")
    assert [s for s in ("2 隻戰犬", "pikemen", "個劍士", "Foul Play") if s not in report] == []
    assert "低調。" in game.file("ann", "report.html").read_text("utf-8")
    assert "伏擊" not in report
    march = 'card = 2\n[[march]]\nto = "1A"\nfrom.HA = "2隻戰犬、1 劍士"'
    orders = checked(game, f'{march}\n[[tactic]]\ncard = "Foul Play"')["orders"]
    assert orders["march"][0]["from"]["HA"] == {"war-dog": 2, "footman": 1}
    assert orders["tactic"] == [{"card": "ambush"}]
    game.edit("game.toml", 'language = "zh-Hant"', 'language = "en"')
    assert "3 pikes" in game.report("moderator")


def test_a_running_format_1_game_can_switch_a_seats_language(tmp_path, no_pictures):
    game = Game(unpack("format-1-full", tmp_path) / "running")
    name = next(name for name, seat in game.status()["players"].items() if seat["orders"] != "bot")
    settings = tomllib.loads((file := game.path / "game.toml").read_text("utf-8"))
    file.write_text(tomli_w.dumps(merged(settings, {"players": {name: SEATS["ann"]}})), "utf-8")
    assert "符石" in done("show", game.path, "--as", name, "--brief")
    assert "符石" in Door(game).get(name).text
    done("run", game.path, "--allow-missing")
    assert "步兵" in game.file(name, "report.html").read_text("utf-8")
    assert "符石" not in game.report("public")
    assert game.verdict()["verdict"] == "verified"


def test_a_language_that_pbem_lacks_is_refused_with_those_that_it_has(war):
    war.edit("game.toml", 'language = "zh-Hant"', 'language = "fr"')
    told = pbem("status", war.path).err
    assert all(part in told for part in ("players.ann.language", '"en" or "zh-Hant"'))


def test_a_dead_link_speaks_the_browsers_language(war):
    answer = Door(war).client.get("/nothing", headers={"Accept-Language": "fr, zh-TW;q=0.9"})
    assert answer.status_code == 404
    assert CHINESE.search(answer.json["message"])


def test_a_leavers_farewell_is_in_their_own_language(war, no_pictures):
    done("mail", "send", configure(war, players=SEATS).path)
    outbox(war)
    done("seat", war.path, "ann", "--email=eve@example.org", "--language=en", "--reason=moved")
    done("mail", "send", war.path)
    subjects = {str(message["To"]): message["Subject"] for message in outbox(war)}
    assert CHINESE.search(subjects["ann@example.org"])
    assert not CHINESE.search(subjects["eve@example.org"])


@pytest.mark.parametrize("has_font", [True, False])
def test_a_png_has_chinese_only_where_a_font_does(game, tmp_path, monkeypatch, has_font):
    def draw(svg, **options):
        """As on a system where every letter has its own shape, or all that we lack are a box."""
        drawn.append(svg)
        return (svg if has_font else re.sub(r"[^\0-\x7f]", "?", svg)).encode()

    drawn = []
    done("new", game.path, "--player=小安:humans", "--player=bob", "--language=zh-Hant")
    monkeypatch.setattr(picture, "svg_to_bytes", draw)
    monkeypatch.setattr(picture, "_glyph", picture._glyph.__wrapped__)
    done("map", game.path, tmp_path / "map.png")
    assert ("高堡" in drawn[-1], "Highcastle" in drawn[-1]) == (has_font, not has_font)
    assert bool(CHINESE.search(drawn[-1])) == has_font


def test_the_maps_counters_are_marked_in_the_readers_script(game):
    def marks(player):
        drawing = game.file(player, "map.svg").read_text("utf-8")
        return set(re.findall(r'fill="#fff">([^<]+)</text>', drawing))

    seats = ["--player=小安:humans", "--player=bob:undead", "--language=小安=zh-Hant"]
    done("new", game.path, *seats, "--seed=marks")
    assert {"小", "步", "屍"} < marks("小安")
    assert {mark for mark in marks("小安") if mark.isascii()} == {"B"}
    assert {"H", "Fo", "Re"} < marks("bob")
    assert not CHINESE.search("".join(marks("bob")))
