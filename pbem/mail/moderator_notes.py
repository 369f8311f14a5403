"""What the moderator is told of trouble with the mail. Like the commands, it is in English."""

from collections.abc import Sequence

from pbem.text.letters import Note


def unreadable(causes: Sequence[str]) -> Note:
    text = "The deadline has passed, but the mailbox cannot be read.\n\n" + "\n".join(causes)
    return Note("The mailbox cannot be read", text)
