"""A play-by-email turn processor for the board game Runewars."""

__version__ = "0.2.0"
