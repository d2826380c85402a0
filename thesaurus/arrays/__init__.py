"""Plain types that hold their data in NumPy arrays."""
