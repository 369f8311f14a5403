"""The moderator's answers and announcements."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click import UsageError, argument, option

from pbem.cli import options
from pbem.cli.posting import tell
from pbem.cli.terminal import command, say

if TYPE_CHECKING:
    from pbem.campaign.status import Question

_WITHOUT_WORDS = {
    "resignation": "is resigning",
    "unsigned-orders": "sent orders with no key, which were not used",
}


@click.command("say")
@options.game
@argument(
    "text", default="", help="What to say, in quotes. If it begins with a dash, put -- before it."
)
@option("--to", multiple=True, metavar="WHO", help="A player, in private; or else all.")
@option("--dismiss", multiple=True, metavar="WHO", help="Their questions need no answer.")
def say_(game: Path, text: str, to: tuple[str, ...], dismiss: tuple[str, ...]) -> None:
    """Answer a player, or make an announcement. It goes at once, by mail and on their pages."""
    from pbem.campaign.talk.carrying import out_of_reach
    from pbem.campaign.talk.moderating import speak
    from pbem.campaign.tick.locked_game import News
    from pbem.mail import letters_out, sending
    from pbem.mail.open_game import open_game
    from pbem.text.talk import readers_named, with_next_report

    if bool(text or to) == bool(dismiss):
        raise UsageError("Give the words to say, or else --dismiss WHO.")
    with open_game(game, news := News(), wait=30) as opened:
        if dismiss:
            readers = speak(game, opened.save, dismiss, "", "dismissal")
            say(f"No question from {readers_named(readers)} is waiting now.")
            return
        readers = speak(game, opened.save, to, text)
        say(f"Your words go to {readers_named(readers, names=opened.save.ledger.names)}.")
        if waiting := out_of_reach(game, opened.save, opened.settings, readers):
            say(f"{with_next_report(waiting)} If it cannot wait, pass it on yourself.")
        letters_out.queue_letters(opened)
        sending.deliver(opened, retry_refused=False)
    if not opened.settings.mail.smtp and any(opened.outbox.glob("*.eml")):
        news.done.append(f"Next: {command('mail send', game)}")
    tell(news)


def tell_of_questions(questions: "list[Question]", game: Path) -> None:
    for question in questions:
        doubt = ", with no key to prove it" if question["kind"] == "unsigned" else ""
        deed = _WITHOUT_WORDS.get(question["kind"], f"has written to you{doubt}")
        lines = [f"  > {line}" for line in question["text"].splitlines()]
        say(
            f"In turn {question['turn']}, {question['player']} {deed}{':' if lines else '.'}",
            *lines,
        )
    if questions:
        say(f"Answer with: {command('say', game)} --to WHO TEXT. Or give --dismiss WHO.")
