"""Synonyms of words, and their senses."""
