"""Rewrites text that is nearly TOML as strict TOML, where it can mean only one thing.

Every statement stays on the line where it was typed, so later messages cite the right one.
"""
