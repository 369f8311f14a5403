"""Says what orders will do, by rehearsing the season on what one player knows.

It runs the real engine, so it cannot drift from the rules; but it is given only a view, and cannot
reach a game's folder, so it has no secret to leak.
"""
