"""The games, as pure functions. `book.resolve` is the way in."""
