"""What the moderator is told of trouble with the mail. Like the commands, it is in English."""

from collections.abc import Sequence

from pbem.text.letters import Note


def unreadable(causes: Sequence[str]) -> Note:
    paragraphs = [
        "The deadline has passed, but the mailbox cannot be read, so the season waits.",
        "\n".join(causes),
        "Each tick tries again. If one mail is in the way, move it out of the folder with your mail"
        " program, and ask its sender to send it again. To play without whatever is unread, use"
        " `pbem run --allow-missing`.",
    ]
    return Note("The mailbox cannot be read", "\n\n".join(paragraphs))


def resigned_note(player: str) -> Note:
    text = f"A bot now plays the seat. To give it to a person: `pbem seat GAME {player} --email`."
    return Note(f"{player} has resigned", text)
