"""Heroes, quests, duels and rewards (chapter H)."""
