"""A game's folder: its stored files, and how they are safely read and written."""
