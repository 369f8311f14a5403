"""The order files that wait for the next season."""
