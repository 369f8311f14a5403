"""The wording of a receipt for mailed orders."""

from pbem.view.view import View

TOO_LARGE = "Your mail is too large to read. Send the orders again, without the large attachment."
UNREAD = "I could not make sense of your mail. Send the orders again, as an attached file."
NONE_FOUND = (
    "I found no orders in your mail. Orders need a `card`, and replace any earlier ones whole. "
    "A form that comes back unchanged with its report does not count."
)
TOO_MANY = "Your mail has more than one order file. Send just one."
FAULTY = "These orders cannot be used:"
OVERTAKEN = "The orders in this mail were not used. Later ones have come since."
ONLY_QUOTED = (
    "The orders in this mail were not used. They were only quoted, or an unchanged form. "
    "To use them, send them as new text."
)
LATE = "They came after the deadline, but the season had not been run, so they count."
REPLACING = "They replace your earlier orders."
UNCHANGED = "They are the form as it was sent, with nothing changed."
ALSO_TYPED = "They are the attached file; the orders in your text were not used."
LAST = "This is your last receipt for a day. Orders will still count."


def not_needed(view: View) -> str:
    why = "The game is over" if view.winner else "You are out of the game"
    return f"{why}, so nothing in your mail was used."


def stale(turn: int) -> str:
    return f"These orders are for turn {turn}, which has been run, so they came too late."


def standing(view: View, has_orders: bool) -> str:
    held = (
        f"Your earlier orders for turn {view.next_turn} still stand."
        if has_orders
        else f"I have no valid orders from you for turn {view.next_turn}."
    )
    return held + f" The deadline is {view.deadline}." * bool(view.deadline)


def proof(digest: str) -> str:
    return f"SHA-256 of the file, which is attached as it was read:\n{digest}"
