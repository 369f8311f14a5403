"""The form, the builder and the bots' files work in Chinese, and with long sentences."""

# ruff: noqa: RUF001

import re
import tomllib
from datetime import date
from gettext import NullTranslations

import pytest

from pbem.engine.views import view_of
from pbem.forecast.checking import check_orders
from pbem.forecast.ready_orders import short_example
from pbem.mail.composing import report_bodies
from pbem.orders.days import last_day_away
from pbem.orders.model import Orders
from pbem.orders.reader import parse_orders
from pbem.orders.writing import order_file
from pbem.reading.tables import convert
from pbem.reports.builder.menu import menu
from pbem.reports.order_form import form_parts
from pbem.reports.rendering import markdown, order_form, render
from pbem.search.levels import bot_orders
from pbem.text.catalogue import ENGLISH, speaking
from pbem.text.languages import spoken
from tests.support.driving import ROOT
from tests.support.whole_games import whole_game


class Wordy(NullTranslations):
    def gettext(self, message):
        return f'{"長" * 150} {message}\ncard = "fortify"\r[x]'


WORDY = ENGLISH._replace(translations=Wordy())


@pytest.fixture(scope="module")
def views():
    seasons = zip(range(8), whole_game(2, "wordy"), strict=False)
    return [view_of(season.before, "ann") for _, season in seasons]


def test_a_note_of_any_length_stays_a_comment(views):
    def orders(form):
        examples = tomllib.loads(re.sub(r"(?m)^# (?!----)", "", form))
        del examples["message"][0]["text"]
        return tomllib.loads(form), examples

    for view in views:
        english = render("orders.toml", **form_parts(view))
        with speaking(WORDY):
            wordy = render("orders.toml", **form_parts(view))
        assert orders(wordy) == orders(english)
        notes = [line for line in wordy.split("\n") if "##" in line]
        assert len(notes) > 2 * english.count("##")
        assert max(map(len, notes)) <= 70


@pytest.mark.parametrize("level", ["steward", "general"])
def test_a_bots_language_changes_only_its_comments(views, level):
    for view in views:
        english = order_file(bot_orders(view, level))
        with speaking(WORDY):
            wordy = order_file(bot_orders(view, level))
        assert "長" in wordy
        assert tomllib.loads(wordy) == tomllib.loads(english)


def test_the_menu_has_just_the_messages_that_the_scripts_say(views):
    scripts = "".join(file.read_text("utf-8") for file in ROOT.glob("templates/builder/*.js"))
    assert set(re.findall(r'\bsay\("(\w+)"', scripts)) == menu(views[0])["says"].keys()


def test_chinese_examples_have_chinese_names_and_mean_the_same(views):
    def examples(view):
        return re.sub(r"(?m)^# (----.*)?", "", order_form(view)).partition("[[message]]")[0]

    def meant(text, view):
        document = parse_orders(text.encode(), "")
        assert not document.repairs
        return convert(Orders, document.data, document.locate, view.lexicon)

    for view in views:
        english = examples(view), short_example(view)
        with spoken("zh-Hant"):
            chinese = examples(view), short_example(view)
        for ours, theirs in zip(english, chinese, strict=True):
            assert meant(theirs, view) == meant(ours, view)
            words = re.findall(r'"([a-z][a-z-]+)"', re.sub(r"(?m)^(game|key) =.*", "", theirs))
            assert set(words) <= {*view.players}


def test_a_chinese_form_is_known_when_it_comes_back(views):
    view = views[0]
    with spoken("zh-Hant"):
        form = order_form(view)
        changed = form.replace("# lose_first = [", '# lose_first = ["巨龍", ')
        found = [check_orders(text.encode(), "", view).warnings for text in (form, changed)]
        rejected = check_orders('turn = 1\ncard = "築城"\nx = 1'.encode(), "", view)
    assert [[w.id for w in warnings] for warnings in found] == [[], ["example-left-behind"]]
    assert 'card = "築城"' in rejected.example


def test_chinese_has_no_space_between_sentences_and_counts_cards_as_cards(views):
    for view in views[1::3]:
        with spoken("zh-Hant"):
            text = "\n".join([markdown(view), *report_bodies(view, "map", is_present=True)])
        assert not re.findall(r".*。(?:\*\*|</b>)? +\S.*|.*。\*\*\w.*|.*點戰術卡.*", text)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (
            "[standing]\nlose_first＝［『步兵』，「騎士」］",
            'standing.lose_first = ["footman", "knight"]',
        ),
        ("【starve】\n　ＨＡ　＝　｛步兵＝２｝　＃餓", "starve.HA = { footman = 2 }"),
        ("【【march】】\nto：ＨＡ\nfrom．HB＝『全部』", '[[march]]\nto = "HA"\nfrom.HB = "all"'),
        ("[setup]\nside＝「東北」", 'setup.side = "ne"'),
        (
            "[[message]]\nto＝bob\ntext＝「他說『好』。」",
            '[[message]]\nto = "bob"\ntext = "他說『好』。"',
        ),
    ],
)
def test_orders_from_a_chinese_keyboard_are_read(views, typed, plain):
    lexicon = {**views[0].lexicon, "area": ["HA", "HB"]}

    def meant(text):
        document = parse_orders(text.encode(), "")
        assert not document.problems
        return convert(Orders, document.data, document.locate, lexicon)

    assert meant(f"turn＝１\ncard：『徵募』\n{typed}") == meant(f"turn = 1\ncard = 5\n{plain}")


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("3月14日", 14), ("３月１４號", 14), ("2027年3月14日星期日", 14), ("3月14日（週日）", 14),
        ("星期五", 12), ("禮拜天", 14), ("明天", 11), ("銷假", None),
    ],
)  # fmt: skip
def test_a_day_may_be_given_in_chinese(views, typed, day):
    found = last_day_away(typed, date(2027, 3, 10), views[0].lexicon)
    assert found == (day and date(2027, 3, day))
