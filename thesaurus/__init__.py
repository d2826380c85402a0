"""Learn a thesaurus from translations and text, as one SQLite file."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from thesaurus.builder import Builder
    from thesaurus.errors import ThesaurusError
    from thesaurus.progress import Progress
    from thesaurus.query.thesaurus import Thesaurus

__all__ = ["Builder", "Progress", "Thesaurus", "ThesaurusError"]
_MODULES = dict(zip(__all__, ("builder", "progress", "query.thesaurus", "errors"), strict=True))


def __getattr__(name: str) -> Any:
    """Import on first use, so that reading never loads the libraries of a build."""
    if name not in _MODULES:
        raise AttributeError(f"module 'thesaurus' has no attribute '{name}'")
    return getattr(import_module(f"thesaurus.{_MODULES[name]}"), name)
