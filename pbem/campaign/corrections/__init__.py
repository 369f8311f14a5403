"""A moderator's corrections. Each adds an entry to the archive, and is announced to everyone."""
