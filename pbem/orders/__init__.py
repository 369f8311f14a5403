"""Reads and checks order files, and answers decisions from them."""
