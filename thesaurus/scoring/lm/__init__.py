"""The method `lm`, which tries each candidate in the word's sentences."""
