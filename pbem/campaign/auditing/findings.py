"""What an audit can find."""

from dataclasses import dataclass, field
from typing import Literal

Verdict = Literal["verified", "tampered", "rules-differ"]
Caveat = Literal["defaults", "bots", "mending", "strategists"]
"""Judgement that a replay takes as it was stored, and that this version would not have made; or,
for the last, that it did not make again."""


class Discrepancy(Exception):
    """One file is not what it should be."""

    def __init__(self, file: str, cause: str) -> None:
        self.file, self.cause = file, cause


class OtherRuling(Discrepancy):
    """A replay disagrees, which is no tampering if another version made the ruling."""


@dataclass
class Finding:
    """`turn`, `file` and `cause` tell of the first difference, if there is one."""

    verdict: Verdict = "verified"
    turn: int | None = None
    file: str = ""
    cause: str = ""
    links: int = 0
    head: str = ""
    seed_hash: str = ""
    seed_chosen: bool = False
    kept: int = 0
    notes: list[str] = field(default_factory=list)
