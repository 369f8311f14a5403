"""A game on the road with deadlines, from Monday 3 March 2025, and the file door to it."""

from tests.support.driving import done, pbem
from tests.support.post import configure, outbox

THREE_DAYS = {"every": "3 days", "zone": "UTC", "missed_turns": 2, "away_days": 14}


def under_way(road, **schedule):
    done("tick", configure(road, deadline=THREE_DAYS | schedule).path)
    outbox(road)
    return road


def hand_in(game, player, text):
    (file := game.path.with_name(f"{player}.toml")).write_text(text, "utf-8")
    return pbem("submit", game.path, file)


def ticked(game):
    """The mail that a tick leaves, as lists by the name in the address."""
    pbem("tick", game.path)
    mails = {}
    for message in outbox(game):
        mails.setdefault(message["To"].partition("@")[0], []).append(message)
    return mails


def due(game):
    return game.status()["deadline"][5:16]
