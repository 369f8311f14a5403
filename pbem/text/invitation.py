"""What is said to a player as a game begins, and with its records when it is over."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.text.catalogue import Name, Phrase, say
from pbem.text.grammar import paragraph, series
from pbem.text.letters import Note, orders_due, way_to_page
from pbem.view.view import View

EXPORT, HISTORY = "export.zip", "history.zip"
DOWNLOADS = {
    HISTORY: Phrase("Download the history, with its secrets"),
    EXPORT: Phrase("Download the export, to check the game"),
}
TRIAL = Phrase("This is a trial. The news of the game will be posted here.")


class Passage(NamedTuple):
    text: str
    quotation: Sequence[str] = ()
    """Someone else's lines, which the text leads up to."""

    def __str__(self) -> str:
        return "\n".join([self.text, *(f"> {line}".rstrip() for line in self.quotation)])


def by_mail(view: View, note: str, has_page: bool) -> list[Passage]:
    """It opens the first report."""
    on_page = say("To play on the web, open your page, choose your orders and send them there.")
    by_reply = say(
        "To play by mail, open the attached report in a browser, choose your orders at its foot, "
        "and send them in a reply to this mail. You will get a receipt."
    )
    asking = say(
        "To ask for help, reply to this mail with your question and no orders. "
        "It goes to the moderator."
    )
    ways = [on_page, by_reply] if has_page else [by_reply]
    return [*_welcome(view, note), *map(Passage, [*ways, asking])]


def to_paste(view: View, note: str, link: str) -> str:
    """For a private message. With no link, it goes with the player's folder."""
    if link:
        way = way_to_page(view.viewer, link)
        asking = say("To ask for help, write to the moderator under Letters on that page.")
    else:
        way = say(
            "Open report.html in a browser, choose your orders at its foot, and send the file back "
            "to me. Keep your files to yourself, since they hold your key."
        )
        asking = say("To ask for help, answer this message.")
    parts = [*map(str, _welcome(view, note)), way, paragraph(orders_due(view), asking)]
    return "\n\n".join(parts)


def _welcome(view: View, note: str) -> list[Passage]:
    welcome = say(
        "{player}, you are invited to {game}, a game of Runewars against {rivals}. Each turn you "
        "get a report and send one set of orders, which you can change until the season is run.",
        player=Name(view.viewer),
        game=view.game,
        rivals=series(Name(name) for name in view.players if name != view.viewer),
    )
    noted = [Passage(say("The moderator writes:"), note.splitlines())] if note else []
    return [Passage(welcome), *noted]


def record_note(name: str, is_attached: bool, has_page: bool) -> Note:
    """The mail that brings one of a finished game's records, or says where it is."""
    if name == HISTORY:
        subject = say("The whole story, with its secrets")
        what = say(
            "The history shows every turn with the runes, hands and plans that were hidden. "
            "Unpack it, and open index.html. It has your own private letters and nobody else's, "
            "so think before you pass it on."
        )
    else:
        subject = say("The export, to check the game")
        what = say(
            "The export lets anyone replay the game from its seed, with `pbem verify`, and see "
            "that nothing was changed. It has no key, address or private letter."
        )
    if is_attached:
        where = say("It is attached, as {file}.", file=name)
    elif has_page:
        where = say("It is too large for a mail, so download it from your page.")
    else:
        where = say("It is too large for a mail, so ask the moderator for it.")
    return Note(subject, f"{what}\n\n{where}\n")
