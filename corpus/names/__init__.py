"""Names in Dutch news, found by rules: no model, no download, the standard library only."""

from corpus.names.finder import find_names
from corpus.names.forms import full_forms

__all__ = ["find_names", "full_forms"]
