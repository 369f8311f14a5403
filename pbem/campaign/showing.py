"""Reports, maps and histories from the archive. None of them runs the rules again."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from pbem.campaign.briefings import brief
from pbem.campaign.deadlines import deadline_of
from pbem.campaign.storage.accents import composed
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.changes import note_change
from pbem.campaign.storage.disk import Files, require_vacant, write_file, write_new_folder
from pbem.campaign.storage.folder import Folder, seen_in
from pbem.campaign.storage.replacing import replacing
from pbem.campaign.talk.postbag import letters_for
from pbem.reading.problems import Refusal, refusing
from pbem.reading.spelling import resolve
from pbem.reports.report_json import view_json
from pbem.text.languages import spoken_to
from pbem.view.view import MODERATOR, PUBLIC, View


def viewer_at(folder: Folder, typed: str, turn: int | None) -> str:
    issued = folder.at(turn).path.glob("reports/*")
    return _viewer(typed, sorted(composed(path.name) for path in issued if path.is_dir()))


def report_text(folder: Folder, viewer: str, turn: int | None, as_json: bool) -> str:
    """A player's or the public report is the one that was issued; the moderator's is made now."""
    entry = folder.at(turn)
    if viewer != MODERATOR:
        path = entry.reports(viewer) / ("report.json" if as_json else "report.md")
        return path.read_text(encoding="utf-8", errors="replace")
    from pbem.reports.rendering import markdown  # Jinja is slow to import, and needed only here

    view = brief(folder, entry, stored_view(folder, entry, MODERATOR))
    with spoken_to(view):
        return view_json(view) if as_json else markdown(view)


def briefing_text(folder: Folder, viewer: str, turn: int | None) -> str:
    entry = folder.at(turn)
    view = brief(folder, entry, stored_view(folder, entry, viewer))
    return "".join(f"- {line}\n" for line in view.briefing)


def post_text(folder: Folder, viewer: str, turn: int | None, kind: str, is_brief: bool) -> str:
    """For pasting. If it is too long for one message, a line shows where to cut it."""
    entry = folder.at(turn)
    view = brief(folder, entry, stored_view(folder, entry, viewer))
    with spoken_to(view):
        return _post_text(folder, entry, view, kind, is_brief)


def _post_text(folder: Folder, entry: Entry, view: View, kind: str, is_brief: bool) -> str:
    from pbem.reports import post_markup, posts
    from pbem.text import page
    from pbem.text.posts import CUT

    post = posts.briefing_post(view) + ([] if is_brief else posts.story_post(view))
    if entry == folder.latest and not view.winner:
        settings = folder.settings(folder.save())
        deadline = deadline_of(folder, settings)
        view.deadline = "" if deadline.paused else deadline.in_words(settings)
        post.append(post_markup.Section("", [page.next_orders(view)]))
    first, *rest = post_markup.messages(post, *post_markup.FOR_PASTING[kind])
    cuts = (CUT(number=number, count=len(rest) + 1) for number in range(2, len(rest) + 2))
    return "\n\n".join([first, *chain(*zip(cuts, rest, strict=True))])


def stored_view(folder: Folder, entry: Entry, viewer: str, in_hindsight: bool = False) -> View:
    """As the viewer knew it then, but with no key, so that it can be shown to others."""
    save = folder.save(entry)
    viewer = _viewer(viewer, save.position.players)
    view = seen_in(save, viewer, folder.events(entry), in_hindsight)
    settings = folder.settings(save)
    view.game, view.opening = settings.name, entry.is_opening
    view.names, view.language = save.ledger.names, settings.language_of(viewer)
    return view


def write_map(folder: Folder, out: Path, viewer: str, turn: int | None) -> None:
    from pbem.reports.map.picture import map_png

    if out.suffix.lower() != ".png" or out.is_dir():
        raise Refusal.because("The map is written as a PNG file.", "End its name with .png.", out)
    view = stored_view(folder, folder.at(turn), viewer)
    write_file(out, map_png(view), is_public=view.viewer == PUBLIC)


def history_site(
    folder: Folder, viewer: str, reveal: bool = False, last: View | None = None, home: str = ""
) -> Files:
    """`last` stands in for the present, when that is about to be corrected."""
    from pbem.reports.history.site import Season, before_turn_0, site

    if reveal and not folder.save().position.winner:
        raise Refusal.because("The game is not over, so its secrets stand.", "Leave out --reveal.")
    if folder.present.is_in_setup:
        with spoken_to(view := stored_view(folder, folder.present, viewer)):
            return before_turn_0(brief(folder, folder.present, view))
    seasons = [
        Season(stored_view(folder, entry, viewer, reveal), _plans(folder, turn) if reveal else {})
        for turn, entry in folder.by_turn.items()
    ]
    letters = letters_for(folder.path, seasons[0].view.viewer, folder.save())
    if last:  # it is for a newcomer, and what was said to the moderator is the leaver's own
        seasons[-1] = Season(last, {})
        letters = [letter for letter in letters if not letter.is_with_moderator]
    with spoken_to(seasons[0].view):
        return site(seasons, reveal, letters, home)


def write_history(folder: Folder, out: Path, viewer: str, reveal: bool) -> None:
    """It writes over nothing but this viewer's earlier history, which may have been published."""
    from pbem.reports.history.site import audience

    viewer, index = _viewer(viewer, folder.save().position.players), out / "index.html"
    if not (index.is_file() and audience(viewer).encode() in index.read_bytes()):
        require_vacant(out)
        write_new_folder(out, history_site(folder, viewer, reveal), viewer == PUBLIC)
        return
    files = history_site(folder, viewer, reveal)
    pages = (*out.glob("turn-[0-9][0-9].html"), *out.glob("turn-[0-9][0-9].svg"))
    obsolete = [page.name for page in pages if page.name not in files]
    with replacing(out, files, obsolete, viewer == PUBLIC):
        note_change()


def _plans(folder: Folder, turn: int) -> dict[str, str]:
    played = folder.new_turn(turn).path
    paths = sorted([*played.glob("plans/*.toml"), *played.glob("orders/bots/*.toml")])
    return {
        composed(path.stem): path.read_text(encoding="utf-8", errors="replace") for path in paths
    }


def _viewer(typed: str, players: Iterable[str]) -> str:
    with refusing():
        return resolve(typed, list(dict.fromkeys([*players, PUBLIC, MODERATOR])), "viewer", False)
