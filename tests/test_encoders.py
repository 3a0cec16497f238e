"""Extra encoders, from their manifests to ranking, on stand-in weights. And where analysis runs."""

import json
import shutil
from pathlib import Path

import pytest

from loopback import Loopback, Reply
from sounds import record
from stand_ins import StandIn, samples_of, stored_vectors, write_checksums

CLAP_FILES = ["audio_model.onnx", "text_model.onnx", "tokenizer.json"]


@pytest.fixture
def models(segue, tmp_path):
    """A models folder of this test's own."""
    folder = tmp_path / "models"
    shutil.copytree(
        segue("setup")["folder"], folder, copy_function=lambda a, b: Path(b).symlink_to(a)
    )
    segue.env["SEGUE_MODELS_DIR"] = str(folder)
    return folder


def switch_on(segue, stand_in, models, words):
    if stand_in.name != "clap":
        return segue.run("encoder", "use", stand_in.write(models / "own", words))
    write_checksums(stand_in.write(models / "clap-1", words), CLAP_FILES)
    return segue.run("encoder", "clap")


def track(segue, title):
    return segue("tracks", "--search", title)["tracks"][0]


@pytest.mark.parametrize("name", ["clap", "m2d-clap", "omar-rq"])
def test_the_front_end_matches_transformers(segue, models, music, name):
    stand_in = StandIn(name)
    assert switch_on(segue, stand_in, models, {"calm": stand_in.weights[0]}).returncode == 0
    sweep = f"aevalsrc='0.3*sin(2*PI*(100*t+90*t*t))+0.02*random(0)':s={stand_in.rate}"
    file = record(music / "sweep.flac", sweep, 30 if name == "omar-rq" else 10)
    segue("import", music)
    expected = stand_in.hear(samples_of(file, stand_in.rate))
    assert stored_vectors(segue.data_dir, name)[file] @ expected > 0.9999


@pytest.mark.parametrize("name", ["clap", "m2d-clap"])
def test_a_joint_encoder_moves_answers_in_both_languages(analysed, models, name):
    def asked():
        requests = ("harp music", "来点竖琴")
        answers = [
            analysed("ask", text, "--limit", 19, "--seed", 1, "--dry-run") for text in requests
        ]
        return [{it["title"]: it["score"] for it in answer["tracks"]} for answer in answers]

    stand_in, before, measured = StandIn(name), asked(), track(analysed, "Ledger")
    files = [Path(track(analysed, title)["path"]) for title in ("Ledger", next(iter(before[0])))]
    wanted, usual = (stand_in.hear(samples_of(file, stand_in.rate)) for file in files)
    words = {"harp": wanted - usual}
    assert switch_on(analysed, stand_in, models, words).returncode == 0
    assert analysed("encoder", "status")["extra"]["waiting"] == 19
    assert asked() == before
    assert analysed("analyse")["analysed"] == 19
    # Three tagged songs are too few to try it on, so it has only a small say.
    assert 0 < analysed("encoder", "status")["extra"]["weight_in_words"] < 0.2
    for then, now in zip(before, asked(), strict=True):
        assert now["Ledger"] > then.get("Ledger", 0)
    assert track(analysed, "Ledger") == measured
    analysed("encoder", "off")
    assert asked() == before


def test_an_acoustic_encoder_joins_likeness(analysed, models):
    def nearest():
        found = analysed("similar", track(analysed, "Lull 3")["id"], "--limit", 18)["tracks"]
        return [each["title"] for each in found]

    before = nearest()
    assert switch_on(analysed, StandIn("omar-rq"), models, None).returncode == 0
    analysed("analyse")
    after = nearest()
    assert after != before and sorted(after) == sorted(before) and "Lull" in after[0]


def test_weights_that_mean_nothing_stay_off_with_the_reason(segue, models):
    result = switch_on(segue, StandIn("clap"), models, None)
    assert result.returncode == 1 and "known-answer check" in result.stderr
    assert segue("encoder", "status")["extra"] is None


def test_a_changed_file_is_refused_by_its_checksum(segue, tmp_path):
    folder = StandIn("omar-rq").write(tmp_path / "own")
    (folder / "sound.onnx").write_bytes(b"other")
    assert "sound.onnx does not match" in segue.run("encoder", "use", folder).stderr


def test_clap_comes_from_the_mirror_and_only_whole(segue, models):
    with Loopback(lambda _: Reply(b"not the model")) as mirror:
        result = segue.run("encoder", "clap", env={"HF_ENDPOINT": mirror.url})
    assert mirror.calls[0].path.startswith("/Xenova/larger_clap_music_and_speech/resolve/")
    assert result.returncode == 1 and "audio_model.onnx" in result.stderr
    status = segue("encoder", "status")
    assert status["extra"] is None and status["clap_bytes"] > 700e6


def test_without_a_gpu_analysis_goes_on_and_says_so(segue, models, music):
    shutil.rmtree(next(models.glob("onnxruntime-gpu*"), models / "absent"), ignore_errors=True)
    segue("config", "set", "analysis.device", "cuda")
    segue("import", record(music / "a.flac", "sine=440"), "--no-analyse")
    result = segue.run("--json", "analyse")
    report = json.loads(result.stdout)
    assert (report["analysed"], report["ran"]["provider"]) == (1, "cpu")
    assert "on the CPU" in result.stderr and "CUDA" in result.stderr.upper()
