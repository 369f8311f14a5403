"""The wording of the mail that goes with a report, and of the mail that is not a report."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.reading.markers import BEGIN, END
from pbem.reading.writing import toml_text
from pbem.text.grammar import series
from pbem.text.words import count, turn_name
from pbem.view.view import View


class Note(NamedTuple):
    subject: str
    text: str


def reply_slip(view: View) -> str:
    """It has the key, so that a reply which quotes it needs only the orders. It has no card."""
    if not view.owes_orders:
        return ""
    return (
        "Reply with your orders attached, or typed above this quotation.\n"
        "These lines hold your key, so do not forward this mail.\n\n"
        f"{BEGIN}\n{toml_text(view.heading)}{END}\n"
    )


def report_subject(view: View, is_corrected: bool) -> str:
    turn = view.next_turn - 1
    subject = "The game begins" if view.opening else f"Turn {turn}: {turn_name(turn)}"
    return (
        subject + f", and {view.winner} has won" * bool(view.winner) + " (reissued)" * is_corrected
    )


def receipt(view: View, subject: str, paragraphs: Sequence[str]) -> Note:
    return Note(subject, "\n\n".join(filter(None, [*paragraphs, reply_slip(view)])))


def reminder(view: View) -> Note:
    text = (
        f"I have no valid orders from you for the {turn_name(view.next_turn)}. "
        f"The deadline is {view.deadline}. Without them, the steward will mind your realm."
    )
    return receipt(view, f"Reminder: orders for turn {view.next_turn}", [text])


def new_deadline(view: View, is_paused: bool) -> Note:
    if is_paused:
        text = "The moderator has paused the game. You can still send orders, but no season is run."
        return receipt(view, "The game is paused", [text])
    when = f"by {view.deadline}" if view.deadline else "as soon as you can"
    text = f"Send your orders for turn {view.next_turn} {when}. Any that you have sent still stand."
    return receipt(view, f"A new deadline for turn {view.next_turn}", [text])


def unseated(player: str, reason: str) -> Note:
    text = (
        f"A general now plays {player}'s seat. Reason: {reason}\n\nTo return, ask the moderator.\n"
    )
    return Note("A general has taken your seat", text)


def stalled(turn: int, missing: Sequence[str]) -> Note:
    text = (
        f"The deadline for turn {turn} has passed with no valid orders from {series(missing)}. "
        "That is most of the players, so the mail may be broken, and the season waits. "
        "Move the deadline with `pbem deadline`, or go on with `pbem run --allow-missing`."
    )
    return Note(f"Turn {turn} is held up", text)


def bounced(player: str) -> Note:
    text = (
        f"Mail to {player} has bounced, or is delayed. Check their address in game.toml, "
        "and then use `pbem mail send --again`."
    )
    return Note(f"Mail to {player} has bounced", text)


def reseating(player: str) -> str:
    return f"{player} has missed too many turns. `pbem seat` can give the seat back, or to another."


def absence(turns: int) -> str:
    return f"no orders for {count(turns, 'turn')} running"
