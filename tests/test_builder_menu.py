"""What the builder's menu offers, where no browser is needed to tell."""

import pytest

from pbem.engine.views import view_of
from pbem.reports.builder.menu import menu
from tests.support.whole_games import scenario


def section(view, table):
    return next(part for part in menu(view)["sections"] if part["table"] == table)


@pytest.mark.parametrize(
    ("talk", "readers"),
    [("private", ["bob", "all"]), ("public", ["all"]), ("none", [])],
)
def test_a_message_can_go_to_the_moderator_and_to_whom_the_game_allows(talk, readers):
    view = view_of(scenario(), "ann")
    view.talk = talk
    to, _ = section(view, "message")["fields"]
    assert [reader["value"] for reader in to["options"]] == [*readers, "moderator"]


def test_an_event_with_no_choice_has_a_panel_that_says_what_it_does():
    position = scenario(rules={"events": True}, season_card="young-blood")
    event = section(view_of(position, "ann"), "event")
    assert event["title"] == "Young Blood"
    assert "gain 1 of your faction's commonest triangle" in event["fields"][0]["text"]
