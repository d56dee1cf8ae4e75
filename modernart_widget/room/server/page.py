"""The page that a device loads: one response, which may fetch nothing."""

import base64
import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Page(NamedTuple):
    html: bytes
    gzipped: bytes
    headers: dict[str, str]


@cache
def page() -> Page:
    bundle = Path(__file__).parents[2] / "widget" / "static" / "page.js"
    script = bundle.read_text(encoding="utf-8") if bundle.exists() else ""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    html = f'<!doctype html><title>Modern Art</title><script type="module">{script}</script>'.encode()
    policy = f"default-src 'none'; script-src 'sha256-{digest}'; connect-src 'self'; frame-ancestors 'none'"
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Security-Policy": policy,
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-cache",
    }
    return Page(html, gzip.compress(html), headers)
