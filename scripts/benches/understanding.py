"""How well requests are understood: model-written ones, and with --data people's own."""

import argparse
from pathlib import Path

from understood import labelled, people, talk
from understood.libraries import Bench

SETS = ["labelled", "talk", "posts", "conversations"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the real sets; docs/reader.md has the layout")
    parser.add_argument("--only", choices=SETS, action="append", help="one set; may be repeated")
    parser.add_argument("--held-out", action="store_true", help="score the held-out halves too")
    parser.add_argument("--misses", action="store_true", help="list what was misread in tuning")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="a setting")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth request")
    parser.add_argument("--segue", default="segue", help="the command to measure")
    arguments = parser.parse_args()
    bench = Bench(
        arguments.segue, arguments.set, arguments.every, arguments.held_out, arguments.misses
    )
    chosen = arguments.only or SETS
    if "labelled" in chosen:
        labelled.run(bench)
    if "talk" in chosen:
        talk.run(bench)
    if "posts" in chosen and arguments.data:
        people.run_posts(bench, arguments.data)
    if "conversations" in chosen and arguments.data:
        people.run_conversations(bench, arguments.data)


if __name__ == "__main__":
    main()
