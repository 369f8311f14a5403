"""A view in, documents out. All of a report's wording is here and in `templates/`."""

from pbem.reports.rendering import documents, markdown, reference_page

__all__ = ["documents", "markdown", "reference_page"]
