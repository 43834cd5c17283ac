"""Its editors and its Hit and roll forms."""
