"""Messages in and out, and the tick that runs a game by them."""
