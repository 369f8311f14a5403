"""What a sensible player would do, judged from a view alone."""
