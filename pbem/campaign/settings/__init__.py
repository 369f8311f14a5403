"""`game.toml`, the one file that the moderator edits."""
