"""The rules that need only open facts, and the types of positions, decisions and events."""
