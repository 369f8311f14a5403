"""A finished game as a zip file with nothing that is secret for good, and the way back from one."""

import io
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pbem.campaign.auditing.verifying import verify
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.disk import Files, write_file
from pbem.campaign.storage.event_file import EVENTS, open_lines, parse_events
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.locking import opened
from pbem.campaign.storage.record import (
    RECORD,
    checksum,
    read_record,
    record_listing,
)
from pbem.campaign.storage.save import SAVE, without_keys
from pbem.pack.loader import pack_files
from pbem.reading.problems import Refusal
from pbem.reading.writing import toml_text
from pbem.view.view import PUBLIC

_UTF_8_FLAG = 0x800
MOST_FILES = 20_000
MOST_BYTES = 500_000_000


def export(folder: Folder, out: Path) -> None:
    if out.exists():
        raise Refusal.because("This already exists.", "Pick another name.", out)
    write_file(out, export_zip(folder), is_public=True)


def export_zip(folder: Folder) -> bytes:
    """It is built by adding what may be shown, so a stray file in the folder never gets in."""
    save = folder.save()
    if not save.position.winner:
        cause = "The game is not over, and an export shows the seed and every card."
        raise Refusal.because(cause, "To share the game so far, use `pbem history`.")
    if (finding := verify(folder)).verdict == "tampered":
        raise Refusal.because(finding.cause, "Restore it from a copy.", folder.path / finding.file)
    files = {f"pack/{name}": raw for name, raw in pack_files(folder.path / "pack").items()}
    settings = folder.settings(save)
    shown = {"name": settings.name, "language": settings.language_of(PUBLIC)}
    files["game.toml"] = toml_text(shown).encode()
    for entry in folder.entries:
        inside = entry.path.relative_to(folder.path).as_posix()
        files |= {f"{inside}/{name}": raw for name, raw in _open_files(entry).items()}
    return zipped(files)


def zipped(files: Files) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            member = zipfile.ZipInfo(name)  # with no date, so that two exports are the same
            member.external_attr = 0o100644 << 16
            archive.writestr(member, files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _open_files(entry: Entry) -> dict[str, bytes]:
    """A withdrawn entry may be damaged. What is not whole might hold anything, and is left out."""
    try:
        record = read_record(entry.path)
    except Refusal:
        return {}
    names = [n for n in record.files if n in record.link.digests or n.startswith("reports/public/")]
    found = {n: entry.file(n).read_bytes() for n in names if entry.file(n).is_file()}
    files = {name: raw for name, raw in found.items() if checksum(raw) == record.files[name]}
    if SAVE in files:
        files[SAVE] = without_keys(files[SAVE])
    if EVENTS in files:
        files[EVENTS] = open_lines(files[EVENTS], parse_events(files[EVENTS], EVENTS, record.link))
    return files | {RECORD: record_listing(entry.path, files).encode()}


@contextmanager
def unpacked(path: Path) -> Iterator[Folder]:
    """A game's folder, or a zip file of one."""
    if not path.is_file():
        yield opened(path)
        return
    with tempfile.TemporaryDirectory() as scratch:
        _extract(path, Path(scratch))
        roots = [*Path(scratch).glob("turns"), *Path(scratch).glob("[!_]*/turns")]
        if not roots:
            raise Refusal.because("There is no game in this file.", "Use an export.", path)
        yield Folder(roots[0].parent)


def _extract(path: Path, target: Path) -> None:
    """zipfile keeps each member inside the target, and to the size that it declares."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MOST_FILES or sum(m.file_size for m in members) > MOST_BYTES:
                cause = f"This holds more than {MOST_FILES:,} files or {MOST_BYTES:,} bytes."
                raise Refusal.because(cause, "Check that it is the right file.", path)
            for member in members:
                if not member.flag_bits & _UTF_8_FLAG:  # macOS writes UTF-8 without saying so
                    with suppress(UnicodeError):
                        member.filename = member.filename.encode("cp437").decode()
            archive.extractall(target, members)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        cause = "This is not a zip file, or it is damaged."
        raise Refusal.because(cause, "Give a game's folder, or its export.", path) from None
