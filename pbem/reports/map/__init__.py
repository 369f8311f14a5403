"""The map: where everything goes, and its picture."""
