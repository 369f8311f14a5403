"""A table of three who have had their first mail, and what they write."""

import tomli_w

from tests.support.driving import done
from tests.support.post import configure, mail, outbox


def table(game, **scenario):
    areas = {"UA": {"hex": [0, 1], "home": "cat"}, "HA": {"units": {"footman": 2}}}
    game.start(players={"cat": {"faction": "undead"}}, areas=areas, **scenario)
    done("mail", "send", configure(game).path)
    outbox(game)
    return game


def letter(game, player, to, text):
    key = game.view(player)["key"]
    return f'key = "{key}"\n[[message]]\n{tomli_w.dumps({"to": to, "text": text})}'


def to_whom(game):
    """The mail that has gone, by the name in its address. Nobody may have had two."""
    mails = outbox(game)
    by_reader = {message["To"].partition("@")[0]: message for message in mails}
    assert len(by_reader) == len(mails)
    return by_reader


def replied(ours, body):
    thread = f"{ours['References']} {ours['Message-ID']}"
    return mail(body, headers={"From": ours["To"], "To": ours["From"], "References": thread})
