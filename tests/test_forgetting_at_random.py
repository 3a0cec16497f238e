"""Random sequences of saying and removing. Each message holds a word that no other does."""

import copy
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest

from data_folder import files_holding

GENRES = ["jazz", "folk", "reggae", "disco", "metal", "blues", "techno", "opera", "salsa", "punk"]
STEPS = 24


@dataclass
class Message:
    profile: str
    conversation: str
    text: str
    statement: str | None


class Listener:
    """Acts on a data folder, and keeps what it should hold."""

    def __init__(self, segue, folder, seed):
        self.segue = segue
        self.folder = folder
        self.random = Random(seed)
        self.profile = "default"
        self.words = (f"Zorbla{letter}{seed}x" for letter in "abcdefghijklmnopqrstuvwxyz")
        self.genres = {}
        # By their words.
        self.kept = {}
        self.removed = set()
        # What each backup holds, by its path.
        self.backups = {}

    def run(self, *arguments):
        return self.segue(*arguments, "--profile", self.profile)

    def own(self):
        return {word: it for word, it in self.kept.items() if it.profile == self.profile}

    def tell(self, template, statement=None):
        word = next(self.words)
        conversation = self.random.choice(["morning", "evening"])
        text = template.format(word)
        answer = self.run("ask", text, "--conversation", conversation)
        self.kept[word] = Message(self.profile, conversation, text, statement)
        return conversation, answer

    def say(self):
        unused = self.genres.setdefault(self.profile, list(GENRES))
        statement = f"I love {unused.pop()}"
        self.tell(statement + " because it reminds me of {}", statement)

    def save(self):
        conversation, answer = self.tell("calm songs about {}")
        assert answer["tracks"]
        saving = self.run("ask", "save these as a playlist", "--conversation", conversation)
        assert saving["command"]["kind"] == "save"

    def journey(self):
        _, answer = self.tell("a 3 minute journey: calm at {}'s lake, then an energetic workout")
        assert answer["journey"]

    def forget(self):
        if not self.own():
            return
        word, message = self.random.choice(sorted(self.own().items()))
        if message.statement:
            listed = self.run("memory", "list")["memories"]
            [found] = [it for it in listed if it["content"].startswith(message.statement)]
        else:
            [found] = self.run("memory", "messages", word)["messages"]
        self.run("memory", "forget", found["id"])
        self.lose([word])

    def delete(self):
        if not self.own():
            return
        name = self.random.choice(sorted(it.conversation for it in self.own().values()))
        self.run("conversations", "delete", name)
        self.lose([word for word, it in self.own().items() if it.conversation == name])

    def lose(self, words):
        self.removed.update(words)
        inside = [
            held for path, held in self.backups.items() if self.segue.data_dir in path.parents
        ]
        for held in [self.kept, *inside]:
            for word in words:
                held.pop(word, None)

    def switch(self):
        self.profile = "guest" if self.profile == "default" else "default"

    def back_up(self):
        folder = self.random.choice([self.folder, self.segue.data_dir / "backups"])
        folder.mkdir(exist_ok=True)
        path = folder / f"mine-{len(self.backups)}.segue"
        self.segue("backup", path)
        self.backups[path] = copy.deepcopy(self.kept)

    def restore(self):
        present = sorted(path for path in self.backups if path.exists())
        if not present:
            return
        path = self.random.choice(present)
        previous = self.segue("restore", path)["previous"]
        self.backups[Path(previous)] = self.kept
        self.kept = copy.deepcopy(self.backups[path])
        # A backup outside the data folder brings back what it holds.
        self.removed -= set(self.kept)

    def check(self):
        for word in self.removed:
            assert files_holding(self.segue.data_dir, word) == [], word
        messages = [it["content"] for it in self.run("memory", "messages")["messages"]]
        marked = sorted(text for text in messages if "Zorbla" in text)
        assert marked == sorted(it.text for it in self.own().values())
        memories = [it["content"] for it in self.run("memory", "list")["memories"]]
        stated = sorted(" ".join(text.split()[:3]) for text in memories)
        assert stated == sorted(it.statement for it in self.own().values() if it.statement)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_removed_word_stays_and_no_other_goes(analysed, tmp_path, seed):
    listener = Listener(analysed, tmp_path, seed)
    acts = ["say", "save", "journey", "forget", "delete", "switch", "back_up", "restore"]
    # Every kind of act comes three times, after one of each kind of message.
    shuffled = listener.random.sample(acts * (STEPS // len(acts)), STEPS)
    for act in acts[:3] + shuffled:
        print(act)
        getattr(listener, act)()
        if act in ("forget", "delete", "switch", "restore"):
            listener.check()
    listener.check()
    listener.switch()
    listener.check()
