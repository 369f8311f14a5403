"""A view in, an order file out. A bot knows just what its player would, so it cannot cheat."""
