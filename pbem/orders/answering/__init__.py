"""Answers the engine's decisions from an order file."""
