"""The builder's wording that several parts of its menu share."""

from pbem.text.catalogue import Term

DEFAULT = Term("option: leave it to the default", "Default")
NOTHING = Term("option: do nothing", "Nothing")
