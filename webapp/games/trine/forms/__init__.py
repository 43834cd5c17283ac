"""Its editors and its Hit form."""
