"""G7: undoing an entry from the values that it stored, so that no rule needs undo code."""
