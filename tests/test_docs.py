"""The docs' examples run, their links lead somewhere, and the reference is complete."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import modernart_widget as ma

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"(?<!<!-- not run -->\n)^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)


def text(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if EXAMPLE.search(text(p))], ids=lambda page: page.name)
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "Agg")
    script = tmp_path / "examples.py"
    script.write_text("\n".join(EXAMPLE.findall(text(page))), encoding="utf-8")
    run = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for target, heading in re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)", text(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", text(linked), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text(PAGES[0])] == []


@pytest.mark.parametrize("module", [ma, ma.bots, ma.events, ma.arena, ma.lab], ids=lambda m: m.__name__)
def test_every_public_name_exists_and_is_in_the_reference(module):
    listed = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", text(ROOT / "docs/reference.md")))))
    assert [name for name in module.__all__ if name not in listed] == []
    assert all(getattr(module, name) is not None for name in module.__all__)


def test_playing_a_game_loads_no_heavy_library():
    code = "import sys, modernart_widget as ma; ma.play_game([ma.bots.Dealer] * 3); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"pandas", "scipy", "matplotlib", "ipywidgets", "anywidget"} & set(loaded.split())
