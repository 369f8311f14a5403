"""Compares what happened, and not how it is told."""

from collections.abc import Iterable

from pbem.rules.events import Event, Explanation


def same_outcomes(stored: Iterable[Event], replayed: Iterable[Event], is_older: bool) -> bool:
    """`is_older` says that another version stored them, which may have had fewer kinds of fact."""
    then, now = _outcomes(stored), _outcomes(replayed)
    if is_older:
        known = {type(event.fact) for event in then}
        now = [event for event in now if type(event.fact) in known]
    return len(then) == len(now) and all(map(_is_same, then, now))


def _outcomes(events: Iterable[Event]) -> list[Event]:
    """An explanation is no outcome, and a private message is in no export."""
    return [e for e in events if not (isinstance(e.fact, Explanation) or e.is_secret_for_good)]


def _is_same(then: Event, now: Event) -> bool:
    """A stored fact has the default for a field that was added since."""
    if (type(then.fact), then.audience) != (type(now.fact), now.audience):
        return False
    defaults, replayed = then.fact._field_defaults, now.fact._asdict()
    return all(
        value == replayed[name] or (name in defaults and value == defaults[name])
        for name, value in then.fact._asdict().items()
    )
