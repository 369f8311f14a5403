"""Setting a game up (chapter S)."""
