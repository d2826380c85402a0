"""Scores as a pure function of counts and settings."""
