"""`mail/state.json`: what has been fetched and sent. Times are whole seconds since 1970."""

import json
from dataclasses import field
from pathlib import Path
from typing import Annotated

from pbem import formats
from pbem.campaign.storage.changes import counted_apart
from pbem.campaign.storage.disk import write_file
from pbem.reading.fields import Between, Keyed, Label, Listed, Many, Prose
from pbem.reading.tables import Table, plain

STATE = "mail/state.json"
Number = Annotated[int, Between(-1, 2**63)]
Text = Annotated[str, Prose(1000)]


class Bookmark(Table):
    mailbox: Text = ""
    uid: Number = 0
    failures: Annotated[list[Number], Listed(10_000)] = field(default_factory=list)
    """Mail that the server withholds, once for each try. Any up to `uid` has been passed over."""


class Accepted(Table):
    """Only format 1 wrote these: the orders that mail last put in the inbox for a player."""

    digest: Label
    arrived: Number
    link: Number


class State(Table):
    reported: Number = -1
    """The last link whose reports have gone into the outbox."""
    asked: Number = 0
    """The question since then that has."""
    opened: Number = 0
    """When they did."""
    moved: Number = 0
    """When the players were last told that the deadline had changed."""
    warned: Number = 0
    """When a tick last sent a reminder, or a note to the moderator."""
    false_alarms: Number = 0
    """How often in this link the clock has turned out to be ahead when one did."""
    said: Annotated[list[Text], Listed(10_000)] = field(default_factory=list)
    """The reminders and notices of this link, each of which goes once."""
    letters: Number = 0
    """The last that has gone into the outbox."""
    absences: Number = 0
    """The last change to one that has."""
    unlisted: Many[Label] = field(default_factory=list)
    """Players with a link and no address. They get the present report if they are given one."""
    refused: Keyed[Text, Text] = field(default_factory=dict)
    """Files of the outbox, with the address that was refused for good."""
    refused_at: Number = 0
    passed_over: Annotated[list[Label], Listed(10_000)] = field(default_factory=list)
    """Mail that was not used, so that the moderator hears of each only once."""
    untold: Annotated[list[Text], Listed(10_000)] = field(default_factory=list)
    """What the moderator has yet to hear of it."""
    accepted: Keyed[Label, Accepted] = field(default_factory=dict)
    receipts: Keyed[Label, Keyed[Label, Number]] = field(default_factory=dict)
    bookmark: Bookmark = field(default_factory=Bookmark)
    home: Annotated[str, Prose(5000)] = ""
    """Where the game's folder was when it last used a server, so that a copy can tell it is one."""
    idle: Label = ""
    wake: Number = 0
    """While the folder's fingerprint is `idle`, a tick has nothing to do before this time."""


def read_state(game: Path) -> State:
    fix = "Delete it. No orders are lost; the latest reports will be sent again."
    return formats.MAIL_STATE.state(State, game / STATE, fix)


@counted_apart()
def write_state(game: Path, state: State) -> None:
    text, path = json.dumps(formats.MAIL_STATE.stamped(plain(state)), indent=1) + "\n", game / STATE
    if not path.exists() or path.read_bytes() != text.encode():
        write_file(path, text)
