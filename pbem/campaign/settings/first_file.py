"""The `game.toml` that a game starts with: what was arranged, and examples of the rest."""

from collections.abc import Mapping
from typing import Any

from pbem.reading.writing import inline, toml_key

_KEYS = {
    "name": "This is the one file of a game that the moderator edits. `pbem doctor` tries it.\n",
    "send_to": "Where players send their orders. Their reports and forms show it.",
    "note": "Your own words in each player's invitation.",
    "talk": 'Whom players may write to: "private" for anyone, "public" for all at once, or "none".',
    "language": '"en" or "zh-Hant": for the public, and each player with no `language` below.',
}
_TABLES: dict[str, tuple[str, dict[str, object]]] = {
    "deadline": (
        'When orders fall due: on `weekdays`, or `every = "3 days"`. Without it, a season waits.',
        {"weekdays": ["monday", "thursday"], "time": "18:00", "zone": "Europe/London"},
    ),
    "mail": (
        "Your own address, and the game's mailbox. The password itself never goes here.",
        {
            "moderator": "you@example.org",
            "user": "war@example.org",
            "password_file": "~/war-password.txt",
            "imap": {"host": "imap.example.org"},
            "smtp": {"host": "smtp.example.org"},
        },
    ),
    "web": (
        "`url` begins each link, and must lead to `pbem serve`. An `adviser` suggests orders.",
        {"url": "https://war.example.org", "adviser": False},
    ),
    "chat": (
        "Where the address of the group's channel is kept. The address itself never goes here.",
        {"url_file": "~/war-chat.txt"},
    ),
}


def first_file(table: Mapping[str, Any]) -> str:
    parts = [f"# {comment}\n{key} = {inline(table[key])}\n" for key, comment in _KEYS.items()]
    parts.append("# Where each report goes. No player is shown another's address.")
    parts += [_table(f"players.{toml_key(name)}", keys) for name, keys in table["players"].items()]
    parts.append(
        "# To use a table that is commented out, take away the # before each of its lines.\n"
        "# The manual's pages on mail, links and chat have every key.\n"
    )
    for name, (comment, example) in _TABLES.items():
        text = _table(name, table[name]) if name in table else _table(name, example, "# ")
        parts.append(f"# {comment}\n{text}")
    return "\n".join(parts)


def _table(name: str, keys: Mapping[str, Any], mark: str = "") -> str:
    lines = [f"[{name}]"]
    for key, value in keys.items():
        if isinstance(value, dict):
            lines += [f"{key}.{inner} = {inline(value[inner])}" for inner in value]
        else:
            lines.append(f"{key} = {inline(value)}")
    return "".join(f"{mark}{line}\n" for line in lines)
