"""Plain types and text helpers that need only the standard library."""
