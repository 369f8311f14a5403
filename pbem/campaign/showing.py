"""Fetches a report from the archive."""

from pbem.campaign.folder import Folder, addressed_view
from pbem.reading.problems import Misread, Refusal
from pbem.reading.spelling import resolve
from pbem.view.view import MODERATOR, PUBLIC, view_json


def report_text(folder: Folder, viewer: str, turn: int | None, as_json: bool) -> str:
    """A player's or the public report is the one that was issued; the moderator's is made now."""
    turn = folder.latest if turn is None else turn
    if turn not in folder.turns:
        raise Refusal.because(f"This game has no turn {turn}.", f"The latest is {folder.latest}.")
    issued = sorted(
        path.name for path in (folder.turn(turn) / "reports").iterdir() if path.is_dir()
    )
    try:
        viewer = resolve(viewer, list(dict.fromkeys([*issued, PUBLIC, MODERATOR])), "viewer", False)
    except Misread as misread:
        raise Refusal.because(misread.cause, misread.fix) from None
    if viewer != MODERATOR:
        path = folder.reports(turn, viewer) / ("report.json" if as_json else "report.md")
        return path.read_text(encoding="utf-8", errors="replace")
    save = folder.save(turn)
    view = addressed_view(save, folder.settings(save), MODERATOR, folder.events(turn))
    view.opening = turn == 0
    if as_json:
        return view_json(view)
    from pbem.reports.rendering import markdown  # Jinja is slow to import, and needed only here

    return markdown(view)
