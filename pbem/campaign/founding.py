"""Creates a game's folder, with turn 0 or the first question of the set-up."""

import base64
import json
import secrets
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from pbem.campaign import clock
from pbem.campaign.publishing import Draft, entry_files, no_link
from pbem.campaign.scenario import read_scenario
from pbem.campaign.setting_up import SetUp
from pbem.campaign.settings.arrangements import Arrangements, settings_from
from pbem.campaign.settings.first_file import first_file
from pbem.campaign.storage.archive import Entry
from pbem.campaign.storage.choice_file import SCENARIO
from pbem.campaign.storage.disk import Files, require_vacant, write_new_folder
from pbem.campaign.storage.folder import PACK, Folder
from pbem.campaign.storage.record import checksums
from pbem.campaign.storage.save import BotLevel, Ledger, Save, position_table
from pbem.engine.setup.new_game import from_scenario
from pbem.pack.content import Pack
from pbem.pack.fitness import faults_for_play, faults_for_setup
from pbem.pack.loader import STANDARD, load_pack, pack_files, with_overrides
from pbem.reading.fields import Name
from pbem.reading.problems import Fault, Misread, Refusal, in_english, printable
from pbem.reading.writing import toml_text
from pbem.rules.chance import derive
from pbem.rules.invariants import PLAYER_COUNTS
from pbem.rules.names import fault_in_name
from pbem.rules.position import Rules
from pbem.rules.questions import Asked

_FACTION = Name("faction", plurals=True)
_GIT_ATTRIBUTES = (
    "# Order files are kept byte for byte, so git must not change their line ends.\n* -text\n"
)


class Entrant(NamedTuple):
    name: str
    factions: Sequence[str] = ()
    """Those that they would like, best first."""
    is_bot: bool = False


def entrant_in(text: str) -> tuple[str, list[str]]:
    name, _, factions = unicodedata.normalize("NFC", text).partition(":")
    return " ".join(name.split()), [word.strip() for word in factions.split(",") if word.strip()]


def found_game(
    path: Path,
    entrants: Sequence[Entrant],
    rules: Rules,
    seed: str | None,
    pack_folder: Path,
    arranged: Arrangements | None = None,
    bot_level: BotLevel = "general",
) -> Folder:
    require_vacant(path)
    pack, root = pack_for(pack_folder, rules, min(len(entrants), max(PLAYER_COUNTS))), Root(seed)
    wishes, files = _wishes(entrants, pack), pack_files(pack_folder)
    ledger = _ledger(
        root, wishes, bot_level, [entrant.name for entrant in entrants if entrant.is_bot]
    )
    setup = SetUp(path, pack, _sums(files), wishes, rules, ledger, root.is_chosen)
    save, events = setup.play()
    settings = settings_from(table := _table(path, arranged, save.readers))
    # An invitation takes longer to be seen than a question in a game that is under way.
    due = settings.deadline.after(clock.now()) if settings.deadline and save.stop else None
    entry, _, opening = setup.published(save, events, settings, due)
    return _create(path, table, files, entry, opening)


def pack_for(folder: Path, rules: Rules, seats: int) -> Pack:
    """Refuses a pack that could not set up or finish such a game."""

    def demands(pack: Pack) -> list[Fault]:
        return [*faults_for_play(pack, rules.years * rules.events), *faults_for_setup(pack, seats)]

    return load_pack(folder, demands=demands)


def found_scenario(
    path: Path,
    file: Path,
    seed: str | None,
    pack_folder: Path,
    arranged: Arrangements | None = None,
    ask: Sequence[Asked] = (),
    bot_level: BotLevel = "general",
) -> Folder:
    require_vacant(path)
    scenario, root = read_scenario(file, pack_folder), Root(seed)
    rules = scenario.position.rules
    scenario.position.rules = replace(rules, ask=list(dict.fromkeys([*rules.ask, *ask])))
    pack = with_overrides(pack_files(pack_folder), scenario.overrides)
    inputs = {SCENARIO: toml_text(position_table(scenario.position)), PACK: _sums(pack)}
    position, events = from_scenario(scenario.position, root.seed)
    save = Save(position, _ledger(root, position.players, bot_level))
    entry, table = Entry(path / "turns/00", "set-up", 0), _table(path, arranged, save.readers)
    draft = Draft(entry, save, events, inputs)
    opening = entry_files(draft, settings_from(table), no_link(root.is_chosen))
    return _create(path, table, pack, entry, opening)


def copy_standard_pack(path: Path) -> None:
    require_vacant(path)
    write_new_folder(path, pack_files(STANDARD), is_public=True)


class Root:
    """The seed and the keys both come from this, and neither gives the other away."""

    def __init__(self, text: str | None) -> None:
        self.is_chosen = text is not None
        self.secret = (
            secrets.token_bytes(32) if text is None else text.encode(errors="backslashreplace")
        )
        self.seed = derive(self.secret, "seed")


def key_from(chance: bytes) -> str:
    letters = base64.b32encode(chance).decode().lower()
    return "-".join(letters[start : start + 4] for start in range(0, 16, 4))


def _wishes(entrants: Sequence[Entrant], pack: Pack) -> dict[str, list[str]]:
    wishes: dict[str, list[str]] = {}
    problems = []
    if len(entrants) not in PLAYER_COUNTS:
        cause = f"A game has 2 to 4 players, not {len(entrants)}."
        problems.append(in_english(cause, "Give --player NAME or --bot NAME for each."))
    for name, factions, _ in entrants:
        if fault := fault_in_name(name, wishes):
            problems.append(in_english(*fault))
        try:
            wishes[name] = [_FACTION.read(faction, pack.lexicon) for faction in factions]
        except Misread as misread:
            problems.append(misread.problem)
    if problems:
        raise Refusal(problems)
    return wishes


def _ledger(
    root: Root, players: Iterable[str], level: BotLevel, bots: Sequence[str] = ()
) -> Ledger:
    keys = {player: key_from(derive(root.secret, "key", player)) for player in players}
    return Ledger(seed=root.seed.hex(), bots=list(bots), bot_level=level, keys=keys)


def _sums(pack: Mapping[str, bytes]) -> str:
    return json.dumps(checksums(pack), indent=1) + "\n"


def _table(path: Path, arranged: Arrangements | None, people: list[str]) -> dict[str, Any]:
    name = printable(" ".join(path.resolve().name.split()))
    return (arranged or Arrangements()).table(name, people)


def _create(
    path: Path, table: dict[str, Any], pack: Mapping[str, bytes], entry: Entry, opening: Files
) -> Folder:
    within = entry.path.relative_to(path).as_posix()
    files = {
        "game.toml": first_file(table),
        "orders/": "",
        "turns/": "",
        ".lock": "",
        ".gitattributes": _GIT_ATTRIBUTES,
        **{f"pack/{name}": content for name, content in pack.items()},
        **{f"{within}/{name}": content for name, content in opening.items()},
    }
    write_new_folder(path, files)
    return Folder(path)
