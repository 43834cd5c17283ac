"""T11: reading stat blocks as people copy them, and writing them."""
