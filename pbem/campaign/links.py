"""Hands out a game's private links."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pbem.campaign.settings.web_table import Web
from pbem.campaign.storage.folder import Folder, require_original
from pbem.campaign.storage.link_file import passes_in, tokens_for, viewers_of
from pbem.campaign.storage.locking import locked
from pbem.reading.problems import Refusal


class Links(NamedTuple):
    web: Web
    tokens: dict[str, str]

    @property
    def urls(self) -> dict[str, str]:
        return {viewer: self.web.link(token) for viewer, token in self.tokens.items()}


def issue(game: Path) -> Links:
    """It needs the lock only if someone has no link yet."""
    save = (folder := Folder(game)).save()
    require_original(save, folder)
    web = folder.settings(save).web
    tokens = {each.viewer: each.token for each in passes_in(game) if each.is_valid(save)}
    if list(tokens) != viewers_of(save):
        with locked(folder, wait=30):
            tokens = tokens_for(game, folder.save())
    return Links(web, tokens)


def issue_for_each(games: Sequence[Path]) -> dict[Path, Links | None]:
    """One damaged game among several stops no other, and is served once it is mended."""
    served: dict[Path, Links | None] = dict.fromkeys(games)
    owners: dict[str, Path] = {}
    for game in games:
        try:
            served[game] = issued = issue(game)
        except Refusal:
            if len(games) == 1:
                raise
            continue  # its first tick says what is wrong
        for token in issued.tokens.values():
            if (first := owners.setdefault(token, game)) != game:
                fix = "Serve only one of them, or delete the copy's links.json."
                raise Refusal.because(f"This has the same links as {first}.", fix, game)
    return served
