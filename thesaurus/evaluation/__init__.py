"""Measuring answers against gold: figures, their uncertainty, and reports."""
