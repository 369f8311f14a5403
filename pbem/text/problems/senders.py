"""Problems with whose orders a file holds, and for which game and turn."""

from collections.abc import Callable

from pbem.text.catalogue import Phrase, say
from pbem.text.grammar import paragraph, series
from pbem.text.problems.wording import Wording, advice, stated
from pbem.text.terms import term

_OUT = Phrase("{player} is out of the game (G4).")
_NONE_NEEDED = Phrase("No orders are needed.")
_TAKE_IT_OUT = Phrase("Take the file out of the inbox.")
_OTHER_REPORTS = {
    "public": Phrase("That is the public report."),
    "moderator": Phrase("That is the moderator report."),
}
_NO_PLAYERS_REPORT = Phrase("That is not a player's report.")


def _wrong_question(number: int, is_given: bool) -> tuple[str, str]:
    if not number:
        return say("This answers a question, but none is open."), say("See your latest report.")
    fix = say("To answer the one that is open, write `question = {number}`.", number=number)
    if is_given:
        return say("This answers a question that is not open."), fix
    return say("The season has begun, and has stopped at a question."), fix


WORDINGS: dict[str, Callable[..., Wording]] = {
    "wrong-game": stated(
        Phrase('These orders are for "{text}".'), Phrase('This game is "{game}".')
    ),
    "wrong-turn": stated(
        Phrase("These orders are for turn {turn}, but turn {next} is next."),
        Phrase("Open your latest report, and give your orders from there."),
    ),
    "not-a-turn-ahead": stated(
        Phrase("Only orders for turn {next} can be held."),
        Phrase("Write `turn = {next}`, or send orders for turn {now} in the usual way."),
    ),
    "wrong-question": lambda number, is_given: Wording(*_wrong_question(number, is_given)),
    "card-revealed": lambda card: Wording(
        say("Your card has been revealed, and is {card}.", card=term("order card", card)),
        say("Keep that card."),
    ),
    "not-asked": stated(
        Phrase("The season has begun, and waits for another player's answer."), _NONE_NEEDED
    ),
    "not-at-issue": stated(
        Phrase("This question cannot change `{key}`, which stays as it was."),
        Phrase("Leave it out."),
    ),
    "report-withdrawn": stated(
        Phrase("These orders were written for a report that has since been withdrawn."),
        Phrase("Check them against your latest report."),
    ),
    "key-in-message": stated(
        Phrase("This message has a player's key in it, or a link that is as secret."),
        Phrase("Take it out."),
    ),
    "talk-limited": lambda talk: Wording(
        say("This game allows no private messages, so this one does not go to those players.")
        if talk == "public"
        else say("This game allows no messages between players, so this one does not go to them."),
        say('You can write to "all", or to "moderator".')
        if talk == "public"
        else say('You can still write to "moderator".'),
    ),
    "letter-in-inbox": stated(
        Phrase("This has no `card`, so it is a letter and not orders."),
        Phrase("Add a card; or, to send the letter, give the file to `pbem submit`."),
    ),
    "only-generals-read": stated(
        Phrase("A bot plays {player}'s seat, and reads no letters."),
        Phrase("Leave that name out."),
    ),
    "letter-empty": stated(Phrase("This letter is empty."), Phrase("Write something.")),
    "letter-to-self": stated(Phrase("This letter is to yourself."), Phrase("Name its reader.")),
    "too-many-letters": stated(
        Phrase("You can send {most} such letters in a day."), Phrase("Send this one tomorrow.")
    ),
    "wrong-player": stated(
        Phrase("These orders are not {player}'s."), Phrase("Use your own form.")
    ),
    "wrong-key": stated(
        Phrase("This is not {player}'s key."), Phrase("Copy it from the latest form.")
    ),
    "not-a-players-report": lambda viewer: Wording(
        _OTHER_REPORTS.get(viewer, _NO_PLAYERS_REPORT)(), say("Use your own report.json.")
    ),
    "game-over": stated(Phrase("The game is over."), _NONE_NEEDED),
    "player-out": stated(_OUT, _NONE_NEEDED),
    "no-sender": lambda hint: Wording(
        say("This does not say whose orders these are."),
        paragraph(say("Set `player`."), advice(hint)),
    ),
    "whose-orders": stated(
        Phrase("This file is named for {called}, but says that it is {player}'s."),
        Phrase("Ask whose it is. Then change its name or its `player`, or add the right `key`."),
    ),
    "sender-is-bot": stated(Phrase("{player} is a bot."), _TAKE_IT_OUT),
    "sender-is-out": stated(_OUT, _TAKE_IT_OUT),
    "rival-files": lambda player, files: Wording(
        say("{player} has different orders in {files}.", player=player, files=series(files)),
        say("Keep one, and remove the rest."),
    ),
}
