"""Evidence counted from annotated sentences and from lexicons."""
