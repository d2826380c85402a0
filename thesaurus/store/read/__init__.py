"""The SQL behind lookups."""
