"""Looking into a data folder, and damaging one."""

import contextlib
import sqlite3
import stat


def files_holding(folder, words):
    """The names of the files that hold `words`, in any letter case."""
    sought = words.lower().encode()
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.name for path in files if sought in path.read_bytes().lower())


def open_to_others(folder):
    """The folder and whatever in it another account has any right to."""
    paths = (path for path in [folder, *folder.rglob("*")] if not path.is_symlink())
    return [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077]


def spoil_table(database, table):
    """Overwrites a table's first page. The database still opens."""
    with contextlib.closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [[size]] = connection.execute("PRAGMA page_size")
        [[page]] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)
