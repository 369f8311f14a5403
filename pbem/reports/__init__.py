"""A view in, documents out. All of a report's wording is here and in `templates/`."""
