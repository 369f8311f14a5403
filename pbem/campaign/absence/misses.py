"""How near a silent player is to losing their seat."""

from pbem.campaign.absence.spells import away_now
from pbem.campaign.settings.game_file import Settings
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.save import Save


def excuse_name(player: str) -> str:
    """In a turn's folder: the player was away when it was run without them."""
    return f"excused/{player}.txt"


def misses_left(folder: Folder, save: Save, settings: Settings, player: str) -> int | None:
    """None if the seat is safe."""
    most = settings.deadline.missed_turns if settings.deadline else 0
    if not most or player not in save.people or player in away_now(folder.path, save):
        return None
    missed, last = save.ledger.missed.get(player, 0), save.position.next_turn - 1
    turns = (folder.new_turn(last - back) for back in range(missed))
    forgiven = sum(turn.file(excuse_name(player)).is_file() for turn in turns)
    return max(0, most - missed + forgiven)


def is_at_risk(folder: Folder, save: Save, settings: Settings, player: str) -> bool:
    return misses_left(folder, save, settings, player) in (0, 1)
