"""Making submissions, and loading them."""

import io
import json
import warnings
import zipfile

import modernart_widget as ma

HEAD = "import modernart_widget as ma\n"


def my_bot(limit):
    return f"{HEAD}class MyBot(ma.Bot):\n    def choose_sealed_bid(self, view):\n        return {limit}\n"


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True), "outputs": []} for cell in cells]
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": "# Lesson"}, *code]})


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def load(folder, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ma.load_bots(folder, progress=False, **options)
