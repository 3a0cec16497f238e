"""Intents and slots of tidy, model-labelled requests. A line is `turns | intent | slots`."""

from .libraries import Bench, Json, catalogue, converse, rows

RANGES = {"year": "year", "tempo": "bpm", "length": "seconds"}
MEASURES = {"year": "year", "tempo": "bpm", "length": "duration_s", "energy": "energy"}


def run(bench: Bench) -> None:
    print("\n| Requests | Count | Intent | Slots, all right | Tracks that keep their constraints |")
    print("|---|---|---|---|---|")
    with bench.serving(catalogue("catalogue.txt")) as client:
        for half in bench.halves():
            lines = rows(f"{half}.txt")[:: bench.every]
            intents = all_slots = tracks = kept = 0
            for number, (turns, intent, written) in enumerate(lines):
                answer = converse(client, f"{half} {number}", turns.split(">>"))[-1]
                expected = sorted(slot.strip() for slot in written.split(";") if slot.strip())
                is_intent = answer["intent"].startswith(intent)
                intents += is_intent
                all_slots += _slots(answer) == expected
                for track in answer["tracks"] if answer["journey"] is None else []:
                    tracks += 1
                    kept += all(_keeps(track, part) for part in answer["plan"]["parts"])
                if not is_intent or _slots(answer) != expected:
                    found = f"{answer['intent']} | {'; '.join(_slots(answer))}"
                    bench.missed(half, f"{turns} | {intent} | {written}\n    read as {found}")
            shares = f"{intents / len(lines):.1%} | {all_slots / len(lines):.1%}"
            print(f"| {half} | {len(lines)} | {shares} | {kept} of {tracks} |")


def _slots(answer: Json) -> list[str]:
    """What was said or inherited. A journey's slots are in its stages, and are not scored."""
    if answer["intent"] == "journey":
        return []
    plan = answer["plan"]
    said = [part for part in plan["parts"] if part["origin"] in ("said", "inherited")]
    slots = [("!" if part["stance"] == "avoid" else "") + _slot(part["wish"]) for part in said]
    return sorted(slots + [f"absent:{missing['name']}" for missing in plan["missing"]])


def _slot(wish: Json) -> str:
    kind: str = wish["kind"]
    if kind in RANGES:
        ends = (wish["bounds"].get(end) for end in ("min", "max"))
        return f"{RANGES[kind]}:" + "-".join("" if end is None else f"{end:g}" for end in ends)
    if kind in ("artist", "title", "album", "work"):
        return f"{kind}:{wish['name']}"
    if kind == "count":
        return f"count:{wish['tracks']}"
    if kind == "duration":
        return f"minutes:{wish['minutes']:g}"
    return str(wish["id"]) if kind == "concept" else kind


def _keeps(track: Json, part: Json) -> bool:
    """Judged from the track's own row. Wanted alternatives are left to the tests."""
    wish = part["wish"]
    is_wanted: bool = part["stance"] == "want"
    if not part["hard"]:
        return True
    if wish["kind"] in MEASURES:
        value, low, high = (
            track[MEASURES[wish["kind"]]],
            wish["bounds"]["min"],
            wish["bounds"]["max"],
        )
        is_within = value is not None and (low or 0) <= value <= (high or float("inf"))
        return is_within == is_wanted
    if wish["kind"] in ("tracks", "title", "work"):
        return (track["id"] in wish["tracks"]) == is_wanted
    if wish["kind"] == "album":
        return bool(track["album_id"] == wish["id"]) == is_wanted
    if wish["kind"] == "artist" and not is_wanted:
        return wish["id"] not in track["artist_ids"]
    if wish["kind"] == "concept" and not is_wanted:
        return wish["id"] not in map(str.lower, track["genres"])
    return True
