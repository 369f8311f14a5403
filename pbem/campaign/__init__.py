"""Joins orders, engine and reports into a turn, and keeps a game's folder."""
