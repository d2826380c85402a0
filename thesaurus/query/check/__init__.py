"""Checking a new text against the decisions about terms, and the usage of the memory."""
