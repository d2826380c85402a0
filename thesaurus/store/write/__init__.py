"""The SQL that changes a file."""
