"""Being away, orders sent ahead, seats at risk or changing hands, and what a season waits for."""

from collections.abc import Mapping, Sequence
from datetime import date

from pbem.text import dates
from pbem.text.catalogue import Name, Phrase, Term, say
from pbem.text.grammar import paragraph, series
from pbem.text.words import shown_as, titled, turn_name
from pbem.view.view import View
from pbem.view.wait import Reason, Wait

NOT_NOTED = Phrase("Your absence was not taken, and no deadline has moved.")
WAY_BACK = Phrase("To get the seat back, write to the moderator. A reply to any mail will do.")

HELD = Phrase(
    "These orders say `turn = {turn}`, so they are NOT for turn {now}, which is being played now. "
    "They are held, and checked again once turn {now} has been run. Your report will then say "
    "whether they are in force."
)
IF_MISTYPED = Phrase("If you meant them for this turn, send them again with `turn = {now}`.")
REPLACING_HELD = Phrase("They replace the orders that were held before.")
SAME_CARD = Phrase(
    "Your orders for turn {now} play the same card, so as things stand these will be refused."
)
ALSO_HELD = Phrase("Orders of yours are held for turn {turn}. They do not count for turn {now}.")
NOW_IN_FORCE = Phrase(
    "The orders that you sent ahead for turn {turn} have been checked again, and are in force. "
    "You can still replace them."
)
NOW_INVALID = Phrase(
    "The orders that you sent ahead for turn {turn} can no longer be used. Send new ones."
)
OLD_ORDERS_STAND = Phrase(
    "Your old orders for turn {turn} stand, unless later ones replace them. So that the season "
    "need not wait, send them again, changed or not."
)
NO_OLD_ORDERS = Phrase("No old orders of yours stand for turn {turn}. Send new ones.")
HELD_LAPSED = Phrase("The orders that you had sent ahead are set aside.")

# The forms of a served page.
GOING_AWAY = Phrase("Going away?")
LAST_DAY = Phrase("Your last day away")
HOW_AWAY = Phrase("Each deadline until then is moved, and everyone is told.")
SET_AWAY = Phrase("I am away until then")
SET_BACK = Phrase("I am back")
AHEAD = Phrase("Orders for turn {turn}, a turn ahead")
SEND_AHEAD = Phrase("Hold these for turn {turn}")
CARD_AHEAD, NO_CARD_AHEAD = (
    Phrase("The card to play"),
    Phrase("None: I will paste a whole order file"),
)
MORE_AHEAD = Phrase("Any marches or other orders, typed as in an order file")
MARCH_AHEAD = Phrase("A march looks like this:")
HELD_AS_ASKED = Phrase(
    "Held for turn {turn}: {card}. Your next report will say whether these orders are in force."
)
NO_MARCH_AHEAD = Phrase("They have no march, so nobody will move.")
IDLE_MARCH_AHEAD = Phrase("That card makes no march, so nobody will move.")
PICK_AHEAD = Term("at the head of a list to pick from", "Pick one...")
NOT_SENT = Phrase("This was not sent, since the server is out of reach. Try again.")

_WAITS: dict[Reason, Phrase] = {
    "nothing": Phrase("The season waits for nothing more."),
    "answers": Phrase("The season has stopped at a question, and waits for {players}."),
    "orders": Phrase("The season waits for orders from {players}."),
    "confirmation": Phrase(
        "Since the game was corrected, the season waits for {players} to send orders again, "
        "changed or not."
    ),
    "mending": Phrase("The season waits for {players}, whose mail was read late, to send again."),
    "all-sent-ahead": Phrase(
        "All the orders were sent ahead, so the season waits for someone to read the report and "
        "send theirs again."
    ),
    "deadline": Phrase("The season waits for the deadline, as a player has asked."),
    "pause": Phrase("The season waits for the moderator to end the pause."),
    "rival-files": Phrase("The season waits for the moderator to pick one file from {players}."),
    "stalled": Phrase(
        "The deadline has passed with most orders missing, so the season waits for {players}, or "
        "for the moderator."
    ),
    "game-over": Phrase("The game is over."),
}
_UNTIL_THE_DEADLINE = ("orders", "confirmation", "mending", "all-sent-ahead")


def waiting(wait: Wait, has_deadline: bool, names: Mapping[str, str]) -> str:
    is_bounded = has_deadline and wait.reason in _UNTIL_THE_DEADLINE
    return paragraph(
        _WAITS[wait.reason](players=series(shown_as(name, names) for name in wait.players)),
        say("It waits no longer than the deadline.") if is_bounded else "",
    )


def away(player: str, last_day: date | None) -> str:
    if not last_day:
        return say("{player} is no longer away.", player=Name(player))
    return say("{player} is away until {day}.", player=Name(player), day=dates.day(last_day))


def noted(last_day: date | None, deadline: str, is_on_form: bool = False) -> str:
    if last_day:
        told = say("You are away until the end of {day}.", day=dates.day(last_day))
        if not is_on_form:  # which has a button for it
            told = paragraph(told, say('To end that early, send `away_until = "back"`.'))
    else:
        told = say("You are not away.")
    return paragraph(told, say("The deadline is {deadline}.", deadline=deadline))


def at_risk(turn: int) -> str:
    return say(
        "If no orders come from you for turn {turn}, a bot takes your seat. To keep it, send "
        "orders, or say that you are away with away_until. If you lose it, write to the "
        "moderator, who can give it back.",
        turn=turn,
    )


def welcome(view: View, has_story: bool) -> str:
    return paragraph(
        say(
            "Welcome to {game}. You play the {faction}, in the seat called {player}: that is your "
            "name in orders and letters.",
            game=view.game,
            faction=titled(view.me.faction),
            player=Name(view.viewer),
        ),
        say("The {season} is next.", season=turn_name(view.next_turn)),
        say("The history that comes with this report has every turn as your seat saw it."),
        say("The story so far:") if has_story else "",
    )


def retold(turn: int, points: Sequence[str]) -> str:
    return say("{Season}: {story}", season=turn_name(turn), story=paragraph(*points))
