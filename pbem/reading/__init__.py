"""Turns files that people type into checked, typed data, or into problems that they can mend."""
