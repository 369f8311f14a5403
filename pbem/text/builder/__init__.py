"""The wording of the order builder, in a file for each part of its menu."""
