"""What any game's rules stand on. It knows no game: `book.Rulebook` is handed them, and `book.resolve` plays a move."""
