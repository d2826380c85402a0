"""Errors that a user can fix."""


class ThesaurusError(Exception):
    """A mistake in the input or the set-up. The message names the cause and the fix."""
