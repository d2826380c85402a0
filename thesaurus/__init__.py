"""Learn a thesaurus from translations and text, as one SQLite file."""
