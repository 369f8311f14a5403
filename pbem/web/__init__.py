"""The web door: a private link to each seat, on the same folder as files and mail."""
