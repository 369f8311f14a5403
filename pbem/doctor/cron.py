"""The line that makes this system tick a game."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from pbem.campaign.settings.game_file import Settings

_BY_HAND = (
    "No orders reach this game by themselves, and at a deadline a tick plays without any that you "
    "have not handed in. If you want ticks even so"
)


def how_to_tick(game: Path, settings: Settings) -> tuple[str, str]:
    """What to do, and the line. It names this Python, since a scheduler's PATH is bare."""
    game = game.resolve()
    is_risky = settings.deadline and not settings.takes_orders_itself
    why = _BY_HAND if is_risky else "So that the game runs itself"
    words = [sys.executable, "-m", "pbem", "tick", str(game)]
    if os.name == "nt":
        task = ["schtasks", "/create", "/sc", "minute", "/mo", "10", "/tn", f"pbem {game.name}"]
        line = subprocess.list2cmdline([*task, "/tr", subprocess.list2cmdline(words)])
        return f"{why}, give this once at a Command Prompt:", line
    line = f"*/10 * * * * {shlex.join(words)} >> {shlex.quote(str(game / 'tick.log'))} 2>&1"
    # cron ends the command at a bare %, even between quotes.
    return f"{why}, add this with `crontab -e`:", line.replace("%", r"\%")
