"""Players who are away, and seats that silence puts at risk."""
