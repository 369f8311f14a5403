"""The moderator's everyday commands."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click import argument, option

from pbem.campaign.storage.changes import counted_apart
from pbem.cli import options
from pbem.cli.options import PATH, Whole, flag
from pbem.cli.out_file import print_or_write_json
from pbem.cli.posting import judge_late_mail
from pbem.cli.talking import tell_of_questions
from pbem.cli.terminal import command, complain, say, say_table

if TYPE_CHECKING:
    from pbem.campaign.run import Outcome
    from pbem.campaign.settings.game_file import Settings
    from pbem.campaign.status import SeatStatus
    from pbem.campaign.storage.archive import Entry
    from pbem.campaign.storage.folder import Folder
    from pbem.campaign.storage.save import Save


def next_step(folder: "Folder", save: "Save", settings: "Settings") -> str:
    """In a game whose orders the moderator hands in."""
    wanted = "answers" if folder.question else f"orders for turn {save.position.next_turn}"
    how = f"`{command('submit', folder.path)} FILE`, or put them in {folder.inbox}"
    if any(map(settings.email, save.people)):
        how = f"`{command('mail fetch', folder.path)} --from FILE`, for each reply that you save"
    return f"Next: hand in their {wanted} with {how}. Then: {command('run', folder.path)}"


def _tell_of_records(folder: "Folder", save: "Save", settings: "Settings") -> None:
    """Mail and pages bring them to their readers unasked."""
    if not (settings.web.url or all(map(settings.email, save.readers))):
        say(f"So that the players can check the game: {command('export', folder.path)} export.zip")
        say(f"For its story, with the secrets: {command('history', folder.path)} history --reveal")


@click.command()
@options.game
@options.as_json
@options.json_file
def status(game: Path, as_json: bool, out: Path | None) -> None:
    """Say whose orders are in, missing or rejected. Shows no secret."""
    from pbem.campaign.status import status_of
    from pbem.campaign.storage.locking import opened

    folder = opened(game)
    state = status_of(folder)
    if as_json or out:
        print_or_write_json(state, out)
        return
    settings = folder.settings(save := folder.save())
    if waiting := len(state["outbox"]):
        say(f"Mail that has yet to go: {waiting}. See to it with: {command('mail send', game)}")
    tell_of_questions(state["waiting_questions"], game)
    if state["winner"]:
        say(f"{state['game']} is over: {state['winner']} won.", f"Read it: {command('show', game)}")
        _tell_of_records(folder, save, settings)
        return
    say("{game} awaits turn {next_turn}, {season} of year {year}.".format_map(state))
    if asked := state["question"]:
        what = "set-up" if asked["kind"] == "setup" else "season"
        say(f"The {what} has stopped at question {asked['number']} ({asked['kind']}).")
    seats, level = state["players"].items(), state["bot_level"]
    say_table([(name, seat["faction"], _remark(seat, level)) for name, seat in seats])
    if state["deadline_text"]:
        say(f"Deadline: {state['deadline_text']}.")
    for name, own in state["names"].items():
        say(f"{own} plays {name}'s seat.")
    for name, day in state["away"].items():
        say(f"{name} is away until {day}.")
    for name in state["held"]:
        say(f"Orders from {name} are held for turn {state['next_turn'] + 1}.")
    if settings.deadline or settings.chat or settings.takes_orders_itself:
        say(f"For a tick: {state['waiting_for']['text']}")
    for name in state["stray_files"]:
        stray = "is from nobody who is awaited. Name its player, or remove it."
        say(state["queried_files"].get(name, f"{folder.inbox / name} {stray}"))
    if state["ready"]:
        say(f"All orders are in. Next: {command('run', game)}")
    else:
        if not settings.takes_orders_itself:
            say(next_step(folder, save, settings))
        if any(seat["problems"] for seat in state["players"].values()):
            say("`pbem check FILE --game GAME` explains a rejection, but shows those orders.")


def _remark(seat: "SeatStatus", bot_level: str) -> str:
    if seat["orders"] == "bot":
        return f"bot ({bot_level})"
    if seat["orders"] == "in" and not seat["files"]:
        return "not asked"
    files, count = ", ".join(seat["files"]), seat["problems"]
    if seat["orders"] != "rejected":
        return f"in ({files})" if seat["orders"] == "in" else seat["orders"]
    if len(seat["files"]) > 1:
        return f"rejected: more than one file ({files})"
    lines = f", line {', '.join(map(str, seat['lines']))}" if seat["lines"] else ""
    problems = "problems" if count > 1 else "problem"
    return f"rejected: {count} {problems} in {files}{lines}"


@click.command()
@options.game
@option("--turn", type=Whole(), help="Refuse unless this is the next turn.")
@flag("--allow-missing", "The steward plays for anyone without valid orders.")
def run(game: Path, turn: int | None, allow_missing: bool) -> None:
    """Run one season from the orders in the inbox."""
    from pbem.campaign.storage.archive import Archive

    seen = Archive(game).latest  # before the slow imports, so that two runs at once agree on it

    from pbem.campaign.run import run_season
    from pbem.campaign.storage.folder import Folder

    folder = Folder(game)
    with counted_apart():  # it finishes a rollback's work, and a refused run must still exit with 1
        judge_late_mail(game, seen.turn + 1)
    outcome = run_season(folder, turn, allow_missing, seen)
    say(headline(outcome))
    for name in folder.edited_in_pack:
        complain(f"pack/{name} has been changed since the set-up, so the game will not verify.")
    for name in outcome.absent:
        say(f"{name} had no valid orders, so the steward played for them.")
    for path in outcome.set_aside:
        say(f"{path} was not used, and is kept in {outcome.entry.path / 'orders'}.")
    for path in outcome.left:
        say(f"{path} was not used, and is still there.")
    hand_out(folder, outcome.entry, outcome.save, outcome.settings)


def hand_out(folder: "Folder", entry: "Entry", save: "Save", settings: "Settings") -> None:
    people = save.awaited if entry.question and save.stop else save.readers
    mailed = list(filter(settings.email, people))
    served = people if settings.web.url else mailed if settings.mail.smtp else []
    if by_hand := [name for name in people if name not in served]:
        say("Send each player their own folder, and nobody else's:")
        say_table([(name, str(entry.reports(name)), settings.email(name)) for name in by_hand])
    if settings.web.url:
        say("Each player's page has their new report.")
    if mailed:
        lead = (
            "The next tick mails the reports. To do it now"
            if settings.mail.smtp
            else "Or have the mails written for you"
        )
        say(f"{lead}: {command('mail send', folder.path)}")
    if save.position.winner:
        _tell_of_records(folder, save, settings)
    elif not settings.takes_orders_itself:
        say(next_step(folder, save, settings))


def headline(outcome: "Outcome") -> str:
    from pbem.rules.position import season_of, year_of

    if stop := outcome.save.stop:
        asked, turn = ", ".join(outcome.save.awaited), outcome.save.position.next_turn
        number, kind = stop.question.number, stop.question.kind
        if step := stop.question.step:
            return f"The set-up has stopped at question {number} ({step}), for {asked}."
        return f"Turn {turn} has stopped at question {number} ({kind}), for {asked}."
    if outcome.entry.is_opening:
        return "The set-up is finished."
    turn, winner = outcome.entry.turn, outcome.save.position.winner
    played = f"Played turn {turn}, {season_of(turn)} of year {year_of(turn)}."
    return f"{played} The game is over: {winner} has won." if winner else played


@click.command()
@argument(
    "directory",
    type=PATH,
    required=False,
    metavar="[DIR]",
    help="Where to put it; pbem-demo unless given.",
)
@flag("--bots", "A whole campaign of four generals.")
@options.language
def demo(directory: Path | None, bots: bool, language: str) -> None:
    """Play the example campaign, and say what to open."""
    from pbem.campaign import demo
    from pbem.campaign.storage.archive import Archive
    from pbem.campaign.storage.disk import building

    found, play = (
        (demo.found_bot_demo, demo.play_bot_demo) if bots else (demo.found_demo, demo.play_demo)
    )
    path = directory or demo.free_name("pbem-demo")
    with building(path) as draft:
        say(f"Setting up the example campaign in {path}.")
        if bots:
            say("Its bots are generals, which are quick. Your own games get strategists.")
        for outcome in play(found(draft, language)):
            say(headline(outcome))
    folder = Archive(path)
    say("Open these:")
    say_table(
        [
            (str(folder.at(2).reports("ann") / "report.html"), "a player's report, in a browser"),
            (
                str(folder.at(2).path / ("orders/bots" if bots else "orders") / "ann.toml"),
                "the orders that led to it",
            ),
            (str(folder.present.reports("public") / "report.html"), "how it ended"),
        ]
    )
    say("Next, start a game of your own: pbem new my-game --player ann --player bob")
