"""Checks a report that a player has kept against the archive."""

from collections.abc import Mapping

from pbem.campaign.auditing.replay import State
from pbem.campaign.chronicle import events_text, open_events
from pbem.campaign.record import Link, seal
from pbem.campaign.save import position_table
from pbem.engine.views import view_of
from pbem.reading.tables import keys_of, plain
from pbem.rules.events.catalogue import is_event
from pbem.rules.position import Position
from pbem.view.view import View


def check_report(kept: View, links: Mapping[int, Link], states: Mapping[int, State]) -> str:
    """What is wrong, if anything is."""
    if not kept.audit or not isinstance(kept.events, list) or not all(map(is_event, kept.events)):
        return "This is not a report as it was issued."
    if kept.audit.seed_hash != links[0].seed_hash:
        return "This report is of a game with another seed."
    if not (link := links.get(kept.audit.link)):
        return "The archive ends before this report: turns have been taken out of it."
    if link.head != kept.audit.head:
        return "The archive is not the game that this report came from: the chain differs."
    for event in kept.events if link.kind == "season" else ():
        sealed = link.seals.get(f"orders/{kept.viewer}.toml")
        if event["kind"] == "orders-used" and seal(kept.key, str(event["digest"])) != sealed:
            return "The archive records another order file than this report names."
    if not (state := states.get(link.number)):
        return ""
    due = view_of(state.save.position, kept.viewer, state.events)
    if _shown(kept) != _shown(due):
        return "This report does not show what the archive says that its reader saw."
    return ""


def _shown(view: View) -> object:
    position = {key: item for key, item in position_table(view).items() if key in keys_of(Position)}
    return position, plain(view.pack), events_text(open_events(view.events))
