"""The game's content: its types, its loader, and the standard pack as TOML."""
