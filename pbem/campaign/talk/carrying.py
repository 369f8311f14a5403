"""Letters for a player by files, whom no mail or page reaches: they go with the next report."""

from collections.abc import Iterable
from pathlib import Path

from pbem.campaign.settings.game_file import Settings
from pbem.campaign.storage import link_file
from pbem.campaign.storage.save import Save
from pbem.campaign.talk.postbag import letters_for
from pbem.rules.events import EVERYONE
from pbem.text import talk
from pbem.view.bulletin import Bulletin, bulletin
from pbem.view.letter import Letter


def out_of_reach(game: Path, save: Save, settings: Settings, to: Iterable[str]) -> list[str]:
    """Those among a letter's readers who have neither an address nor a link."""
    if (game / link_file.FILE).exists():
        return []
    named = {*to}
    return [name for name in save.readers if named & {name, EVERYONE} and not settings.email(name)]


def carried(game: Path, save: Save, settings: Settings, reader: str) -> list[Bulletin]:
    """Of the turn that `save` awaits. A link is not relied on, since it may never be served."""

    def is_owed(letter: Letter) -> bool:
        return letter.turn == save.position.next_turn and letter.sender != reader

    letters = [] if settings.email(reader) else letters_for(game, reader, save)
    with settings.spoken_to(reader, save.position.pack):
        return [
            bulletin("letter", talk.lead(letter, reader, save.ledger.names), *lines)
            for letter in filter(is_owed, letters)
            if (lines := list(filter(None, letter.text.splitlines())))
        ]
