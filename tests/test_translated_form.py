"""The form, the builder and the bots' files work in a language of long sentences."""

import re
import tomllib
from gettext import NullTranslations

import pytest

from pbem.engine.views import view_of
from pbem.orders.writing import order_file
from pbem.reports.builder.menu import menu
from pbem.reports.order_form import form_parts
from pbem.reports.rendering import render
from pbem.search.levels import bot_orders
from pbem.text.catalogue import ENGLISH, speaking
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
