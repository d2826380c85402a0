"""Word links."""
