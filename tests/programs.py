"""The built programs, run as a listener would run them."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
BUILT = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / os.environ.get(
    "SEGUE_BUILD", "debug"
)


class Segue:
    """The `segue` command on one data folder. Calling it returns the JSON of a successful run."""

    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self.env = {**os.environ, "SEGUE_DATA_DIR": str(data_dir)}

    def __call__(self, *arguments: object, **options: Any) -> Any:
        result = self.run("--json", *arguments, **options)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    def command(self, *arguments: object) -> list[str]:
        return [str(BUILT / "segue"), *map(str, arguments)]

    def run(
        self,
        *arguments: object,
        env: dict[str, str] | None = None,
        timeout: float = 600,
        **options: Any,
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            self.command(*arguments),
            env={**self.env, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
            check=False,
            **options,
        )

    def start(self, *arguments: object, env: dict[str, str] | None = None) -> subprocess.Popen[str]:
        return subprocess.Popen(
            self.command(*arguments),
            env={**self.env, **(env or {})},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def titles(self, *arguments: object) -> list[str]:
        return [track["title"] for track in self(*arguments)["tracks"]]
