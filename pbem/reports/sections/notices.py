"""Corrections, changes of seat and bulletins, which head a report."""

from collections.abc import Iterator

from pbem.reports.sections.review import Remark
from pbem.rules.events import Fact, campaign
from pbem.text.story import sentence
from pbem.text.story.amendments import change_text
from pbem.text.voice import Voice


def notices(voice: Voice, facts: list[Fact]) -> Iterator[Remark]:
    for fact in facts:
        if isinstance(fact, campaign.Amended | campaign.AmendedInSecret):
            details = tuple(change_text(change, voice) for change in fact.changes)
            yield Remark(sentence(fact, voice), details=details)
        elif isinstance(fact, campaign.Fact):
            yield Remark(sentence(fact, voice))
    for told in voice.view.bulletins:
        yield Remark(told["text"], details=tuple(told["details"]))
