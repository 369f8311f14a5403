"""The strategist: it plays out positions that are sampled from one view."""
