"""Submissions as students make them from the handout of lesson 8."""

import json

from modernart_widget._files import shipped_notebooks


def lesson(*edits, folder="course", more=()):
    """The notebook, with each (old, new) of `edits` made in its code, and `more` cells at its end."""
    notebook = json.loads((shipped_notebooks() / folder / "lesson8.ipynb").read_bytes())
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    for old, new in edits:
        cell = next(cell for cell in code if old in "".join(cell["source"]))
        cell["source"] = "".join(cell["source"]).replace(old, new)
    notebook["cells"] += [code[0] | {"source": text, "id": f"more-{n}"} for n, text in enumerate(more)]
    return json.dumps(notebook)


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root
