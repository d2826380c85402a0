"""The commands that build, evaluate and export. A module is a command, of its own name."""
