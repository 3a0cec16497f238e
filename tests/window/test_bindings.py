import subprocess

from programs import ROOT
from window.driving import PROGRAM


def test_the_typescript_bindings_match_the_rust_types(tmp_path):
    fresh = tmp_path / "bindings.ts"
    subprocess.run([PROGRAM, "--write-bindings", fresh], check=True)
    committed = ROOT / "ui" / "src" / "backend" / "bindings.ts"
    assert committed.read_text("utf-8") == fresh.read_text("utf-8"), "run scripts/bindings"
