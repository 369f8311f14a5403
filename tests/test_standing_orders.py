"""A standing order is declared once, and the rest follows from that."""

from collections import Counter

from pbem.bots.random_bot import random_orders
from pbem.engine.views import view_of
from pbem.rules.chance import Stream
from pbem.rules.decisions import Decision
from pbem.rules.names import hyphenated
from pbem.rules.standing import USES, is_policy, standing_key
from pbem.text.builder.standing_labels import LABELS
from tests.support.whole_games import set_up


def questions(kind=Decision):
    for child in kind.__subclasses__():
        yield hyphenated(child.__name__)
        yield from questions(child)


def test_each_answers_real_questions_and_has_no_rival_for_them():
    claims = Counter((q, is_policy(key)) for key, use in USES.items() for q in use.answers)
    assert {question for question, _ in claims} <= set(questions())
    assert set(claims.values()) == {1}
    assert {use.falls_back_on for use in USES.values()} <= {"", *USES}


def test_each_has_a_label():
    assert LABELS.keys() == USES.keys()


def test_the_key_to_suggest_is_the_policy_if_there_is_one():
    keys = [standing_key(question) for question in ("take-damage", "finish-off", "bid")]
    assert keys == ["lose_first", "finish_off", ""]
    assert list(map(is_policy, keys)) == [False, True, False]


def test_the_random_bot_gives_every_one():
    view, chance = view_of(set_up(2, 0)[1].position, "ann"), Stream(b"standing")
    tables = [random_orders(view, chance).get("standing", {}) for _ in range(100)]
    assert {key for table in tables for key, value in table.items() if value} == USES.keys()
