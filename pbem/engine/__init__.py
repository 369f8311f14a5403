"""The whole truth: set-up, the season, chance, and the one function that makes a view."""
