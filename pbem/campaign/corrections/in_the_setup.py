"""Before turn 0 there is no chain to add a correction to, so the question is put again."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pbem.campaign.corrections.filing import Filed, notice, reason_from, taking
from pbem.campaign.deadlines import deadline_of
from pbem.campaign.inbox.clearing import archiving, waiting_files
from pbem.campaign.publishing import Reached
from pbem.campaign.setting_up import SetUp
from pbem.campaign.storage.disk import Files, write_folder
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.locking import drop_closed_questions
from pbem.reading.problems import Refusal
from pbem.rules.events import Event
from pbem.rules.events.campaign import SetUpRestarted


def start_again(folder: Folder, reason: str, reshuffle: bool) -> Filed:
    if reshuffle:
        cause = "The set-up is not finished, so there is no deck to reshuffle."
        raise Refusal.because(cause, "For another draw, start a new game.")
    (setup := SetUp.resume(folder)).choices = []
    told = [notice(SetUpRestarted(reason_from(reason)))]
    return put(folder, again(folder, setup, told, waiting_files(folder), {}))


def again(
    folder: Folder, setup: SetUp, notices: list[Event], taken: Iterable[Path], files: Files
) -> Reached:
    setup.corrections += 1
    setup.sent |= {f"orders/{setup.corrections}-{name}": raw for name, raw in taking(taken).items()}
    save, events = setup.play()
    settings = folder.settings(save)
    events = notices + events if save.stop else events  # turn 0 has only what a replay gives
    return setup.published(save, events, settings, deadline_of(folder, settings).due, files)


def put(folder: Folder, reached: Reached) -> Filed:
    with archiving(folder, reached.entry):
        write_folder(reached.entry.path, reached.files)
    with suppress(OSError):  # the next command will see to it
        drop_closed_questions(folder)
    return Filed(reached.entry, reached.save, folder.settings(reached.save))
