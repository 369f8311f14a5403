"""The site that `pbem history` writes."""
