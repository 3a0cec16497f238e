import shutil
from pathlib import Path

from sounds import tone


def test_without_models_the_cause_is_named_and_names_still_work(segue, music, tmp_path):
    segue.env["SEGUE_MODELS_DIR"] = str(tmp_path / "none")
    result = segue.run("import", tone(music / "a.flac", title="Harbour", artist="Anchor Trio"))
    assert result.returncode == 1 and "segue setup" in result.stderr
    assert segue.titles("ask", "songs by Anchor Trio") == ["Harbour"]
    doctor = segue.run("doctor")
    assert doctor.returncode == 1 and "segue setup" in doctor.stdout


def test_setup_from_a_folder_is_repeatable_and_repairs_damage(segue, tmp_path):
    installed, models = Path(segue("setup")["folder"]), tmp_path / "models"
    segue.env["SEGUE_MODELS_DIR"] = str(models)
    assert len(segue("setup", "--from", installed)["installed"]) == 4
    (models / "musicnn-1" / "model.onnx").write_bytes(b"cut short")
    assert segue("setup", "--from", installed)["installed"] == ["musicnn-1"]
    assert segue("doctor")["ok"]
    shutil.rmtree(models)


def test_a_folder_that_lacks_a_file_is_refused_and_nothing_is_half_made(segue, music, tmp_path):
    segue.env["SEGUE_MODELS_DIR"] = str(tmp_path / "models")
    result = segue.run("setup", "--from", music)
    assert result.returncode == 1 and ".whl is missing" in result.stderr
    assert [path.name for path in (tmp_path / "models").glob("[!.]*")] == []
