"""Collocations and their synonyms (Wu and Zhou 2003, and beyond)."""
