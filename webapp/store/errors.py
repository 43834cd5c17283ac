"""The ways in which storage fails. Each message is fit to show as it is."""


class StorageError(Exception):
    pass


class Unusable(StorageError):
    """A folder, database or backup that Scarbook will not open."""


class Unavailable(StorageError):
    """A failure that passes. The same request can be sent again."""


class Locked(Unavailable):
    def __init__(self) -> None:
        super().__init__("The database is locked by another program, so nothing was changed. Try again in a moment.")


class DiskFull(Unavailable):
    def __init__(self) -> None:
        super().__init__("The server's disk is full or cannot be written, so this was not saved. Free some space.")
