"""What falls due in a game that runs itself, whichever door its orders come by."""
