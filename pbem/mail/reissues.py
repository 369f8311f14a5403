"""Whether a report takes the place of one that its reader was sent."""

from pbem.campaign.storage.archive import Entry
from pbem.mail.open_game import OpenGame


def is_reissue(game: OpenGame, entry: Entry, viewer: str) -> bool:
    """Not if its turn was corrected before the mail went, nor for one who is new to the seat."""
    folder, lineage = game.folder, game.folder.lineage
    if not entry.is_correction or viewer in game.state.unlisted:
        return False
    earlier = [each for each in lineage[: lineage.index(entry)] if each.turn == entry.turn]
    return any(
        folder.record(each).link.number <= game.state.reported
        and folder.save(each).holder(viewer) == game.save.holder(viewer)
        for each in filter(folder.is_whole, earlier)
    )
