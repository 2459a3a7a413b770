"""The layering, and the package as users install it."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


def imports_of(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield path, node.module or ""


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("core", "PySide6 gui tests joblib"),
        (
            "core/model",
            "core.formats core.editing core.convert core.predict core.compare core.check core.lexicon",
        ),
        ("core/formats", "core.editing core.predict core.check core.commands"),
        ("core/convert", "core.editing core.commands core.train"),
        ("core/editing", "core.predict core.commands core.train"),
        ("core/predict/builtin", "torch transformers stanza"),
        ("gui", "core.commands core.train torch transformers stanza onnxruntime tests pickle"),
    ],
)
def test_layering(folder, forbidden):
    found = [*imports_of(folder)]
    assert found
    wrong = [
        (path.name, name)
        for path, name in found
        for ban in forbidden.split()
        if f"{name}.".startswith(f"{ban}.")
    ]
    assert wrong == []


def test_requirements_txt_matches_the_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    listed = [
        line for line in (ROOT / "requirements.txt").read_text().splitlines() if line[0] != "#"
    ]
    assert listed == project["dependencies"] + project["optional-dependencies"]["stanza"]


def test_installed_from_a_git_url_it_does_the_main_job_elsewhere(tmp_path):
    pytest.importorskip("hatchling", reason="builds the wheel without the network")
    source, site, work = tmp_path / "source", tmp_path / "site", tmp_path / "work"
    work.mkdir()
    for name in ("core", "gui", "resources"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("main.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    git = [
        "git",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "core.compression=0",
    ]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Source"]):
        subprocess.run(git + step, cwd=source, check=True)
    install = [
        "install",
        "-q",
        "--no-deps",
        "--no-index",
        "--no-compile",
        "--no-build-isolation",
        "--target",
        site,
    ]
    subprocess.run([sys.executable, "-m", "pip", *install, f"git+{source.as_uri()}"], check=True)
    shutil.rmtree(source, ignore_errors=True)
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {
        "bin",
        "triptych",
        "umr_triptych",
    }

    def triptych(*arguments):
        command = [next((site / "bin").glob("triptych*")), *arguments]
        env = {**os.environ, "PYTHONPATH": str(site)}
        return subprocess.run(
            command, cwd=work, env=env, capture_output=True, text=True, check=True
        ).stdout

    (work / "english.txt").write_text("Dogs bark.\n")
    triptych("predict", "english.txt", "--model", "merged", "-o", "draft.umr")
    assert "dog~e.0" in triptych("export", "draft.umr", "--format", "penman", "--include-drafts")
