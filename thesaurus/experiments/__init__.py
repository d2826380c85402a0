"""Measuring a thesaurus against gold, and fitting it to gold."""
