"""`chat/state.json`: what each channel has had. Times are whole seconds since 1970."""

import json
from dataclasses import field
from pathlib import Path
from typing import Annotated

from pbem import formats
from pbem.campaign import clock
from pbem.campaign.storage.changes import counted_apart
from pbem.campaign.storage.disk import write_file
from pbem.reading.fields import Between, Keyed, Listed, Prose
from pbem.reading.tables import Table, plain

STATE = "chat/state.json"
Number = Annotated[int, Between(0, 2**63)]
Text = Annotated[str, Prose(5000)]


class Progress(Table):
    had: Annotated[list[Text], Listed(100_000)] = field(default_factory=list)
    """The names of posts, and of the first messages of any that is half sent."""
    failures: Number = 0
    """In a row."""
    failed_at: Number = 0


class State(Table):
    channels: Keyed[Text, Progress] = field(default_factory=dict)
    """By a digest of the address."""
    call: Text = ""
    called_at: Number = 0
    """The latest call for orders, and when it was first due. The reminder is timed from then."""
    home: Text = ""
    idle: Text = ""
    wake: Number = 0
    """While the folder's fingerprint is `idle`, nothing is to be posted before this time."""

    def note_call(self, name: str) -> None:
        if name != self.call or clock.is_to_come(self.called_at):
            self.call, self.called_at = name, int(clock.now().timestamp())


def read_state(game: Path) -> State:
    fix = "Delete it. The present turn will be posted again."
    return formats.CHAT_STATE.state(State, game / STATE, fix)


@counted_apart()
def write_state(game: Path, state: State) -> None:
    write_file(game / STATE, json.dumps(formats.CHAT_STATE.stamped(plain(state)), indent=1) + "\n")
