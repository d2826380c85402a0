"""The prompt that runs the reading commands."""
