"""Problems with a day, and with being away until it."""

from collections.abc import Callable

from pbem.text.catalogue import Phrase, say
from pbem.text.problems.wording import Wording, stated

_ASK = Phrase("Ask the moderator, who can set any day.")

WORDINGS: dict[str, Callable[..., Wording]] = {
    "not-a-day": stated(
        Phrase('I cannot make one day of "{text}".'),
        Phrase('Write it like "{example}", or with the name of the month; or write "back".'),
    ),
    "two-days": stated(
        Phrase('"{text}" could be {one} or {other}.'),
        Phrase("Write one of those, or use the name of the month."),
    ),
    "day-passed": stated(Phrase("{day} has passed."), Phrase("Give your last day away.")),
    "away-too-long": lambda most, day: Wording(
        say("The days for which you can be away in a year are limited to {most}.", most=most),
        say("Give {day} at the latest, or ask the moderator.", day=day) if day else _ASK(),
    ),
    "away-too-often": stated(Phrase("You have changed this absence {most} times."), _ASK),
    "away-overtaken": stated(
        Phrase("Later word of your absence has come since."),
        Phrase("If you mean it, say it again."),
    ),
    "away-without-deadlines": stated(
        Phrase("This game has no deadlines to move."), Phrase("Tell the others in a letter.")
    ),
    "away-not-playing": stated(
        Phrase("No orders are awaited from {player}."), Phrase("There is no need to be away.")
    ),
    "away-in-inbox": stated(
        Phrase("`away_until` does nothing in a file that is put straight into the inbox."),
        Phrase("Send it by mail or from your page, or have it given to `pbem submit`."),
    ),
}
