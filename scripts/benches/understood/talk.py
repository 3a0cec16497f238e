"""Model-written conversations, judged by what comes back. A line is `turns | check; check`."""

from statistics import mean

from .libraries import Bench, Json, catalogue, chips, converse, rows

MEASURES = {"energy": "energy", "tempo": "bpm", "year": "year"}


def run(bench: Bench) -> None:
    print("\n| Talk | Conversations | Right |\n|---|---|---|")
    with bench.serving(catalogue("talk-library.txt")) as client:
        for half in bench.halves():
            lines = rows(f"talk-{half}.txt")[:: bench.every]
            right = 0
            for number, (turns, checks) in enumerate(lines):
                answers = converse(client, f"{half} {number}", turns.split(">>"))
                failed = [it for it in checks.split(";") if not _holds(it.strip(), answers)]
                right += not failed
                if failed:
                    read = "".join(f"\n    {chips(answer)}" for answer in answers)
                    bench.missed(half, f"{turns} | {';'.join(failed)}{read}")
            print(f"| {half} | {len(lines)} | {right} ({right / len(lines):.0%}) |")


def _holds(check: str, answers: list[Json]) -> bool:
    last = answers[-1]
    name, _, value = check.partition(":")
    command = last.get("command")
    match name:
        case "command":
            return bool(command and command["kind"] == value)
        case "none":
            return not last["tracks"] and not command
        case "answers":
            return bool(last["intent"] == "information" and last["reply"])
        case "says":
            return value.lower() in last["reply"].lower()
        case "same-as":
            return bool(last["tracks"]) and _ids(last) == _ids(answers[int(value) - 1])
    lists = [answer for answer in answers[:-1] if answer["intent"] != "information"]
    nothing: Json = {"tracks": []}
    before = next((answer for answer in reversed(lists) if answer["tracks"]), nothing)
    return bool(last["tracks"]) and _holds_of_list(name, value, last, before)


def _holds_of_list(name: str, value: str, answer: Json, before: Json) -> bool:
    tracks = answer["tracks"]
    of_genre = sum(bool(set(track["genres"]) & set(value.split(","))) for track in tracks)
    has_artist = any(value in track["artists"] for track in tracks)
    lengths = [track["duration_s"] for track in tracks]
    if name[:-1] in MEASURES:
        if not before["tracks"]:
            return False
        now, then = (
            mean(it[MEASURES[name[:-1]]] for it in one["tracks"]) for one in (answer, before)
        )
        return bool(now < then if name.endswith("<") else now > then)
    if name in ("with", "without"):
        item = _ids(before)[int(value) - 1 :][:1]
        return bool(item) and (item[0] in _ids(answer)) == (name == "with")
    return {
        "genre": of_genre >= 0.7 * len(tracks),
        "!genre": of_genre == 0,
        "some": of_genre > 0,
        "artist": has_artist,
        "!artist": not has_artist,
        "different": 3 * len(set(_ids(answer)) & set(_ids(before))) <= len(tracks),
        "count": str(len(tracks)) == value,
        "longest": lengths == sorted(lengths, reverse=True),
        "shortest": lengths == sorted(lengths),
        "tracks": len(tracks) >= 5,
    }[name]


def _ids(answer: Json) -> list[int]:
    return [track["id"] for track in answer["tracks"]]
