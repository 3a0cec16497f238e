"""What every command shares: flags, JSON, exit codes and settings."""

import json


def test_a_setting_is_kept_and_can_be_reset(segue):
    key = "library.rescan_minutes"
    default = segue("config", "get", key)["value"]
    assert segue("config", "set", key, "7") == {"key": key, "value": 7}
    assert segue("config", "list")["settings"][key] == 7
    assert segue.run("config", "get", key).stdout == "7\n"
    assert segue("config", "reset", key)["value"] == default != 7


def test_shared_flags_go_before_or_after_the_command(segue, tmp_path):
    other = tmp_path / "other data"
    segue.run("--data-dir", other, "config", "set", "language", "zh")
    after = segue.run("config", "get", "language", "--data-dir", other, "--json")
    assert json.loads(after.stdout)["value"] == "zh"
    assert segue("config", "get", "language")["value"] is None


def test_a_failure_exits_with_1_and_names_its_cause(segue):
    result = segue.run("--json", "config", "set", "library.rescan_minutes", "-3")
    assert result.returncode == 1
    assert "library.rescan_minutes" in result.stderr
    assert json.loads(result.stdout)["error"]["code"] == "invalid"


def test_wrong_usage_exits_with_2(segue):
    assert segue.run("config", "get").returncode == 2
    assert segue.run("dance").returncode == 2


def test_a_data_folder_that_is_a_file_is_named(segue):
    segue.data_dir.write_text("not a folder")
    result = segue.run("config", "list")
    assert result.returncode == 1
    assert str(segue.data_dir) in result.stderr
