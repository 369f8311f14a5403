"""The game of `pbem play`: one person against bots."""

from pathlib import Path

from pbem.campaign.founding import Entrant, found_game
from pbem.campaign.settings.arrangements import Arrangements
from pbem.campaign.settings.game_file import with_language
from pbem.campaign.storage.disk import write_file
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.locking import locked
from pbem.campaign.storage.save import BotLevel
from pbem.pack.loader import STANDARD
from pbem.reading.spelling import fold
from pbem.rules.position import Rules


def found_solo_game(
    path: Path, person: Entrant, bots: int, years: int | None, level: BotLevel, language: str
) -> Folder:
    names = [name for name in ("ash", "birch", "cedar", "elm") if name != fold(person.name)]
    rivals = [Entrant(name, is_bot=True) for name in names[:bots]]
    # Bots keep nobody waiting, so every choice in a season can be asked.
    rules = Rules(years or Rules.years, ask=["card", "turn", "rune", "battle"])
    arranged = Arrangements(language=[language], adviser=True)
    return found_game(path, [person, *rivals], rules, None, STANDARD, arranged, level)


def set_language(path: Path, language: str) -> None:
    """Of a solo game, whose player should never need to open `game.toml`."""
    with locked(Folder(path)):
        write_file(file := path / "game.toml", with_language(file, language))
