"""Whole games between bots, for balance."""
