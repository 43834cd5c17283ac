"""The database, and the file format."""
