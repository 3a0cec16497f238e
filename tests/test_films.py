"""The example that takes the semantic layer away from music."""

import json
import os
import subprocess

import pytest

from chat_model import calls, says
from loopback import Loopback
from neo4j_server import PASSWORD
from programs import BUILT

MOVIES = """movieId,released,title,actors,director,genres,imdbRating
1,1999-03-31,"Matrix, The",Keanu Reeves,Lana Wachowski| Lilly Wachowski,Action|Sci-Fi,8.7
2,2003-05-15,"Matrix Reloaded, The",Keanu Reeves,Lana Wachowski,Action|Sci-Fi,7.2
3,2000-10-11,Memento,Guy Pearce,Christopher Nolan,Thriller,8.5
4,,Amélie,Audrey Tautou,,Comedy,
5,2010-07-16,Inception,Elliot Page,Christopher Nolan,Sci-Fi|Thriller,8.8
"""
LIKES = {1: (1, 3), 2: (1, 3, 5), 3: (4, 2), 4: (2, 4), 5: (4,), 6: (4,)}


@pytest.fixture
def films(neo4j, tmp_path):
    def run(*arguments):
        env = {**os.environ, "NEO4J_URI": neo4j.uri, "NEO4J_PASSWORD": PASSWORD}
        result = subprocess.run(
            [BUILT / "films", *arguments], env=env, capture_output=True, check=False
        )
        return json.loads(result.stdout) if result.returncode == 0 else result.stderr.decode()

    (tmp_path / "movies.csv").write_text(MOVIES, "utf-8-sig", newline="\r\n")
    ratings = [
        f"{who},{film},5,{at}" for who, all_ in LIKES.items() for at, film in enumerate(all_)
    ]
    (tmp_path / "ratings.csv").write_text(
        "\n".join(["UserID,MovieID,Rating,Timestamp", ",,,", *ratings]).replace(",", ";")
    )
    assert run("load", tmp_path) == {"films": 5, "ratings": 11}
    return run


def test_names_resolve_and_what_is_remembered_changes_the_advice(films, tmp_path):
    assert sorted(films("information", "matrix")["directors"]) == [
        "Lana Wachowski",
        "Lilly Wachowski",
    ]
    assert films("information", "amelie")["name"] == "Amélie"
    assert "no film or person or genre is called" in films("information", "zzzz*")
    assert films("recommend", "--person", "Cristopher Nolan")["films"] == ["Memento", "Inception"]
    assert films("recommend", "--like", "matrix reloaded")["films"][0] == "Matrix, The"
    assert films("recommend")["films"][0] == "Amélie"
    films("remember", "matrix", "5")
    assert films("recommend")["films"][:2] == ["Memento", "Inception"]
    films("remember", "thriller", "1")
    assert films("recommend", "--genre", "scifi")["films"] == ["Matrix Reloaded, The"]
    assert films("evaluate", tmp_path)["viewers"] == 6


def test_a_chat_model_uses_the_same_tools(films):
    script = [calls("recommend", person="nolan"), says("Try Memento.")]
    with Loopback(lambda _: script.pop(0)) as model:
        assert films("ask", "Any Nolan?", "--base-url", model.url) == {"reply": "Try Memento."}
    assert "Inception" in model.calls[-1].body["messages"][-1]["content"]
