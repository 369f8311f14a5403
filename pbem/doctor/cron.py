"""The line that makes this system tick a game."""

import os
import shlex
import subprocess
import sys
from pathlib import Path


def how_to_tick(game: Path) -> tuple[str, str]:
    """What to do, and the line. It names this Python, since a scheduler's PATH is bare."""
    game = game.resolve()
    words = [sys.executable, "-m", "pbem", "tick", str(game)]
    if os.name == "nt":
        task = ["schtasks", "/create", "/sc", "minute", "/mo", "10", "/tn", f"pbem {game.name}"]
        line = subprocess.list2cmdline([*task, "/tr", subprocess.list2cmdline(words)])
        return "So that the game runs itself, give this once at a Command Prompt:", line
    line = f"*/10 * * * * {shlex.join(words)} >> {shlex.quote(str(game / 'tick.log'))} 2>&1"
    # cron ends the command at a bare %, even between quotes.
    return "So that the game runs itself, add this with `crontab -e`:", line.replace("%", r"\%")
