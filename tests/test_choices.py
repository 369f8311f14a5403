"""Every choice that a report can be asked to tell has its wording."""

from types import NoneType
from typing import get_args

from pbem.rules.battle import decisions  # noqa: F401
from pbem.rules.decisions import Decision, cards, heroes, realm, units  # noqa: F401
from pbem.rules.names import hyphenated
from pbem.text.choices import PHRASINGS

# Their answers come as the rules' own, which no report tells as a choice.
UNREPORTED = {units.ChooseMarch, units.ReckonOdds, heroes.NextHero}


def reported(base=Decision):
    found = {}
    for kind in base.__subclasses__():
        if hasattr(kind, "rule") and kind not in UNREPORTED:
            found[hyphenated(kind.__name__)] = kind
        found |= reported(kind)
    return found


def may_be_declined(kind):
    return any(NoneType in get_args(answer) for answer in get_args(kind.__orig_bases__[0]))


def test_every_decision_has_a_phrasing():
    assert set(PHRASINGS) == set(reported())


def test_declining_has_a_sentence_of_its_own():
    worded = {question for question, phrasing in PHRASINGS.items() if "" in phrasing.cases}
    assert worded == {question for question, kind in reported().items() if may_be_declined(kind)}
