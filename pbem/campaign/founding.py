"""Creates a game's folder, with turn 0."""

import base64
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pbem.campaign.disk import Files, write_folder
from pbem.campaign.folder import Folder
from pbem.campaign.publishing import turn_files
from pbem.campaign.save import Ledger, Save
from pbem.campaign.scenario import read_scenario
from pbem.campaign.settings import Settings, settings_text
from pbem.engine import setup
from pbem.engine.season import Turn
from pbem.pack.content import Pack
from pbem.pack.fitness import faults_for_play, faults_for_setup
from pbem.pack.loader import STANDARD, load_pack, pack_files, with_overrides
from pbem.reading.problems import Fault, Misread, Problem, Refusal, printable
from pbem.reading.spelling import resolve
from pbem.rules.chance import derive
from pbem.rules.invariants import PLAYER_COUNTS
from pbem.rules.names import fault_in_name
from pbem.rules.position import Rules


class Entrant(NamedTuple):
    name: str
    factions: Sequence[str] = ()
    """Those that they would like, best first."""
    is_bot: bool = False


def found_game(
    path: Path, entrants: Sequence[Entrant], rules: Rules, seed: str | None, pack_folder: Path
) -> Folder:
    _require_vacant(path)
    pack, root = pack_for(pack_folder, rules, min(len(entrants), max(PLAYER_COUNTS))), _root(seed)
    turn = setup.new_game(pack, _wishes(entrants, pack), rules, derive(root, "seed"))
    bots = [entrant.name for entrant in entrants if entrant.is_bot]
    return _create(path, turn, root, pack_files(pack_folder), bots)


def pack_for(folder: Path, rules: Rules, seats: int) -> Pack:
    """Refuses a pack that could not set up or finish such a game."""

    def demands(pack: Pack) -> list[Fault]:
        return [*faults_for_play(pack, rules.years * rules.events), *faults_for_setup(pack, seats)]

    return load_pack(folder, demands=demands)


def found_scenario(path: Path, file: Path, seed: str | None, pack_folder: Path) -> Folder:
    _require_vacant(path)
    scenario, root = read_scenario(file, pack_folder), _root(seed)
    pack = with_overrides(pack_files(pack_folder), scenario.overrides)
    return _create(path, setup.from_scenario(scenario.position, derive(root, "seed")), root, pack)


def copy_standard_pack(path: Path) -> None:
    _require_vacant(path)
    _write_new(path, pack_files(STANDARD))


def _root(seed: str | None) -> bytes:
    """The seed and the keys both come from this, and neither gives the other away."""
    return secrets.token_bytes(32) if seed is None else seed.encode(errors="backslashreplace")


def _key(root: bytes, player: str) -> str:
    letters = base64.b32encode(derive(root, "key", player)).decode().lower()
    return "-".join(letters[start : start + 4] for start in range(0, 16, 4))


def _require_vacant(path: Path) -> None:
    if path.exists() and not (path.is_dir() and not any(path.iterdir())):
        raise Refusal.because("This already exists.", "Pick another name.", path)
    if path.resolve() == Path.cwd():
        cause = "This needs a folder of its own."
        raise Refusal.because(cause, "Give it a name.", path)


def _wishes(entrants: Sequence[Entrant], pack: Pack) -> dict[str, list[str]]:
    wishes: dict[str, list[str]] = {}
    problems = []
    if len(entrants) not in PLAYER_COUNTS:
        cause = f"A game has 2 to 4 players, not {len(entrants)}."
        problems.append(Problem(cause, "Give --player NAME or --bot NAME for each."))
    for name, factions, _ in entrants:
        if fault := fault_in_name(name, wishes):
            problems.append(Problem(*fault))
        try:
            wishes[name] = [resolve(faction, pack.factions, "faction") for faction in factions]
        except Misread as misread:
            problems.append(Problem(misread.cause, misread.fix))
    if problems:
        raise Refusal(problems)
    return wishes


def _create(
    path: Path, turn: Turn, root: bytes, pack: Mapping[str, bytes], bots: Sequence[str] = ()
) -> Folder:
    players, target = turn.position.players, path.resolve()
    ledger = Ledger(
        derive(root, "seed").hex(),
        {player: _key(root, player) for player in players},
        [name for name in players if name in bots],
    )
    settings = Settings(printable(" ".join(target.name.split())))
    opening = turn_files(Save(turn.position, ledger), settings, turn.events, opening=True)
    files = {
        "game.toml": settings_text(settings.name, players),
        "orders/": "",
        ".lock": "",
        **{f"pack/{name}": content for name, content in pack.items()},
        **{f"turns/00/{name}": content for name, content in opening.items()},
    }
    _write_new(path, files)
    return Folder(path)


def _write_new(path: Path, files: Files) -> None:
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists():
        target.rmdir()  # it is empty, and Windows will not rename over it
    write_folder(target, files)
