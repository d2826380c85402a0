"""Annotation: text in, `Tokens` out."""
