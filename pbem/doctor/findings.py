"""What a check finds, and the game that it looks at."""

from typing import Literal, NamedTuple

from pbem.campaign.settings.game_file import Settings
from pbem.campaign.storage.folder import Folder
from pbem.campaign.storage.save import Save

TIMEOUT = 10
"""Seconds for a server's answer, or for a command that gives a secret."""


class Patient(NamedTuple):
    folder: Folder
    save: Save
    settings: Settings


class Finding(NamedTuple):
    verdict: Literal["ok", "off", "MEND"]
    text: str


def well(text: str) -> Finding:
    return Finding("ok", text)


def unused(text: str) -> Finding:
    return Finding("off", text)


def mend(text: str) -> Finding:
    return Finding("MEND", text)
