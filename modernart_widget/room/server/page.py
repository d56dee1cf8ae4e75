"""The page that a device loads: one response, which may fetch nothing.

On JupyterHub it shares the hub's origin, so its policy lets no script run but its own.
"""

import base64
import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import msgspec

from modernart_widget.table.snapshots.board import pictures

_BUNDLE = Path(__file__).parents[2] / "widget" / "static" / "page.js"
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">'
    '<rect width="24" height="24" rx="5" fill="#a32430"/>'
    '<path d="M12 4l7 7-3 3-7-7zM12 11l-7 7" fill="#fff" stroke="#fff" stroke-width="2"/></svg>'
)
# Without an icon of its own, a browser would ask the server for one.
_HTML = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="robots" content="noindex">
<title>Modern Art</title>
<link rel="icon" href="data:image/svg+xml,{icon}">
<main><p>Modern Art needs JavaScript, and a browser from 2023 or later.
<p lang="de">Modern Art braucht JavaScript und einen Browser von 2023 oder später.</main>
<script type="application/json" id="pictures">{pictures}</script>
<script type="module">{script}</script>
</html>
"""


class Page(NamedTuple):
    html: bytes
    gzipped: bytes
    headers: dict[str, str]


@cache
def page() -> Page:
    script = _BUNDLE.read_text(encoding="utf-8")
    paintings = msgspec.json.encode(pictures()).decode().replace("</", r"<\/")
    html = _HTML.format(icon=quote(_ICON), pictures=paintings, script=script).encode()
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = [
        "default-src 'none'",
        f"script-src 'sha256-{digest}'",
        "connect-src 'self'",
        "img-src data:",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        "require-trusted-types-for 'script'",
    ]
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Security-Policy": "; ".join(policy),
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-cache",
    }
    return Page(html, gzip.compress(html), headers)
