"""Letters between turns. They are no part of the archive, so no export or replay has them."""
