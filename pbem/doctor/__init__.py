"""Tries a game's settings, doors and schedule. It takes no lock, and writes nothing."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Thread

from pbem.campaign.storage.folder import Folder, require_original
from pbem.campaign.tick.locked_game import troubles_in
from pbem.doctor import doors, mailing, schedule
from pbem.doctor.findings import Finding, Patient, mend, well
from pbem.reading.problems import Refusal

PATIENCE = 30
"""Seconds for all the checks. No socket's timeout bounds a name's look-up, or a trickle."""

Check = Callable[[Patient], Finding]


def examine(path: Path, may_post: bool = False) -> Iterator[tuple[str, Finding]]:
    """By topic. The checks run at once, so that dead servers are waited for together."""
    folder = Folder(path)
    try:
        require_original(save := folder.save(), folder)
        game = Patient(folder, save, folder.settings(save))
    except Refusal as refused:
        yield from (("settings", mend(trouble)) for trouble in troubles_in(refused, path))
        return
    checks: dict[str, Check] = {
        "settings": _settings,
        "secrets": doors.secrets,
        "players": doors.players,
        "mailbox": mailing.mailbox,
        "sending": mailing.sending,
        "outbox": mailing.outbox,
        "links": doors.links,
        "chat": partial(doors.chat, may_post=may_post),
        "deadline": schedule.deadline,
        "ticking": schedule.ticking,
        "clock": schedule.time_now,
    }
    end = time.monotonic() + PATIENCE
    for topic, finding in {topic: _begun(check, game) for topic, check in checks.items()}.items():
        try:
            yield topic, finding.result(max(0, end - time.monotonic()))
        except TimeoutError:
            yield (
                topic,
                mend(f"There was no answer in {PATIENCE} seconds. Check the host and port."),
            )


def _begun(check: Check, game: Patient) -> Future[Finding]:
    """On a daemon thread, since an executor's would keep the program from ending."""
    finding = Future[Finding]()

    def run() -> None:
        try:
            finding.set_result(check(game))
        except Exception as failure:
            finding.set_result(mend(" ".join(troubles_in(failure, game.folder.path))))

    Thread(target=run, daemon=True).start()
    return finding


def _settings(game: Patient) -> Finding:
    if edited := game.folder.edited_in_pack:
        return mend(f"pack/{edited[0]} has been changed, so the game will not verify. Restore it.")
    return well(f"game.toml and turn {game.folder.present.turn} can be read.")
