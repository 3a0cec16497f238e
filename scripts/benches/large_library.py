"""A synthetic library that stands up to a scan."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path


def make_library(data: Path, tracks: int) -> None:
    """Each track gets an empty file, stamped as the scanner would, so that it counts as unchanged."""
    subprocess.run(["segue-bench", "synthesise", data, "--tracks", str(tracks)], check=True)
    with closing(sqlite3.connect(data / "library.db")) as db, db:
        for row, name in db.execute("SELECT id, path FROM files").fetchall():
            path = Path(name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
            stat = path.stat()
            seconds, nanoseconds = divmod(stat.st_ctime_ns, 10**9)
            stamp = stat.st_mtime_ns, seconds << 30 | nanoseconds, row
            db.execute("UPDATE files SET modified_ns = ?, sidecars = ? WHERE id = ?", stamp)
    subprocess.run(["segue", "--data-dir", data, "import", data / "music"], check=True)
