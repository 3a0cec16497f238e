"""Fails when a crate depends on one that its layer may not use (see docs/architecture.md)."""

import json
import subprocess
import sys
from collections.abc import Iterator, Mapping

CORE = {
    "domain": set(),
    "media": set(),
    "analysis": {"media"},
    "player": {"media"},
    "sqlite": set(),
    "library": {"sqlite"},
    "graph": set(),
    "language": set(),
    "recommend": set(),
    "memory": {"sqlite"},
    "llm": set(),
    "online": set(),
    "ingest": {"media", "analysis", "library", "graph", "recommend", "online"},
    "agent": {"language", "recommend", "analysis", "library", "graph", "memory", "llm", "online"},
}
MAY_USE: Mapping[str, set[str]] = {
    **CORE,
    "app": set(CORE),
    "serve": {"app"},
    "cli": {"app", "serve"},
    "desktop": {"app", "serve"},
    "bench": {*CORE, "app"},
    "films": {"graph", "llm"},
}
# Libraries that would give a crate a second job, and the crates that own them.
OWNERS = {
    "tauri": {"desktop"},
    "sqlx": {"sqlite", "library", "memory"},
    "ort": {"analysis"},
    "cpal": {"player"},
    "neo4rs": {"graph"},
    "reqwest": {"llm", "online"},
}
PREFIX = "segue-"


def breaches(crate: str, dependencies: list[str]) -> Iterator[str]:
    if crate not in MAY_USE:
        yield f"{crate} has no layer: add it to {__file__}"
        return
    for name in dependencies:
        if name.startswith(PREFIX):
            allowed = name.removeprefix(PREFIX) in {"domain", *MAY_USE[crate]}
        else:
            allowed = crate in OWNERS.get(name.split("-")[0], {crate})
        if not allowed:
            yield f"{crate} may not use {name}"


def main() -> int:
    command = ["cargo", "metadata", "--no-deps", "--format-version", "1"]
    packages = json.loads(subprocess.check_output(command))["packages"]
    found = [
        breach
        for package in packages
        for breach in breaches(
            package["name"].removeprefix(PREFIX),
            [dependency["name"] for dependency in package["dependencies"]],
        )
    ]
    print("\n".join(found) or f"The {len(packages)} crates depend in the right direction.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
