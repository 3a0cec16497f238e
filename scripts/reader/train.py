"""Trains the tagger on the corpus and the real sets, and writes its weights."""

import argparse
import zlib
from collections import defaultdict
from itertools import groupby
from pathlib import Path
from random import Random

import torch
from safetensors.torch import save_file

from . import corpus, real, templates
from .examples import Example, Features
from .library import ImaginedLibrary
from .model import Tagger, loss
from .variants import Varier

READER = Path(__file__).parents[2] / "resources" / "reader"
BATCH = 48
# Of the network, and of the spellings, each of which is seldom seen.
LEARNING_RATES = [3e-3, 1.5e-2]
# One corpus line in this many is kept aside, to watch training by.
KEPT_ASIDE = 40


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("program", type=Path, help="segue-bench")
    parser.add_argument("cache", type=Path, help="empty it when the words' features change")
    parser.add_argument("--epochs", type=int, default=12)
    arguments = parser.parse_args()
    torch.manual_seed(1)
    torch.set_num_threads(1)
    training, aside = load(arguments.data, arguments.program, arguments.cache)
    print(f"{len(training)} messages to train on, and {len(aside)} kept aside", flush=True)
    tagger = train(training, aside, arguments.epochs)
    labels = {"acts": corpus.ACTS, "parts": corpus.PARTS, "stances": corpus.STANCES.values()}
    save_file(
        {name: weights.bfloat16() for name, weights in tagger.state_dict().items()},
        READER / "head.safetensors",
        {kind: " ".join(names) for kind, names in labels.items()},
    )


def load(data: Path, program: Path, cache: Path) -> tuple[list[Example], list[Example]]:
    names = real.names(data)
    artists = names["artist"] + templates.known_artists()
    features = Features(program, cache, ImaginedLibrary.of(artists, names["song"] + names["album"]))
    people = real.posts(data) + real.conversations(data, names["artist"])
    # There are few real messages, so each counts twice.
    training = 2 * features.examples(people)
    aside = []
    written = []
    files = sorted((READER / "corpus").glob("*.txt"))
    for family, paths in groupby(files, key=lambda path: path.stem.rpartition("-")[0]):
        messages = [message for path in paths for message in corpus.read(path)]
        aside += features.examples([message for message in messages if _is_aside(message)])
        rest = [message for message in messages if not _is_aside(message)]
        training += features.examples(Varier(rest, names, family).all())
        written += rest
    for path in sorted((READER / "templates").glob("*.txt")):
        drawn = templates.draw(path, names, written)
        training += features.examples(Varier(drawn, names, path.name).roughened())
    training += features.examples(Varier(templates.situations(), names, "scenes").roughened())
    return training, aside


def train(training: list[Example], aside: list[Example], epochs: int) -> Tagger:
    tagger = Tagger(training[0])
    random = Random(1)
    others = [it for name, it in tagger.named_parameters() if not name.startswith("spellings")]
    groups = [{"params": others}, {"params": tagger.spellings.parameters()}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05, fused=True)
    steps = epochs * len(_batches(training, random))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATES, steps, pct_start=0.1)
    for epoch in range(1, epochs + 1):
        tagger.train()
        for examples in _batches(training, random):
            batch = _stacked(examples)
            optimiser.zero_grad()
            loss(tagger(batch), batch).div(BATCH).backward()
            torch.nn.utils.clip_grad_norm_(tagger.parameters(), 10.0)
            optimiser.step()
            schedule.step()
        print(f"epoch {epoch}: {_scores(tagger, aside)}", flush=True)
    return tagger


def _is_aside(message: corpus.Message) -> bool:
    return zlib.crc32(message.text.encode()) % KEPT_ASIDE == 0


def _batches(examples: list[Example], random: Random) -> list[list[Example]]:
    """Each holds messages of one length, so that none needs padding."""
    by_length = defaultdict(list)
    for example in random.sample(examples, len(examples)):
        by_length[len(example["states"])].append(example)
    batches = [
        alike[start : start + BATCH]
        for alike in by_length.values()
        for start in range(0, len(alike), BATCH)
    ]
    return random.sample(batches, len(batches))


def _stacked(examples: list[Example]) -> Example:
    return {name: torch.stack([example[name] for example in examples]) for name in examples[0]}


def _scores(tagger: Tagger, examples: list[Example]) -> str:
    """The share of words with the right act, part and stance."""
    tagger.eval()
    right: dict[str, list[bool]] = defaultdict(list)
    for batch in map(_stacked, _batches(examples, Random(1))):
        with torch.no_grad():
            acts, parts, stances, _ = tagger(batch)
        for name, scores in (("acts", acts), ("parts", parts)):
            right[name] += batch[name].gather(-1, scores.argmax(-1, True)).flatten().tolist()
        right["stances"] += (stances.argmax(-1) == batch["stance"])[batch["stance"] >= 0].tolist()
    return ", ".join(f"{name} {sum(marks) / len(marks):.3f}" for name, marks in right.items())


if __name__ == "__main__":
    main()
