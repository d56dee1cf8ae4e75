"""Escaping and HTML tags that pass the sanitizer of an untrusted notebook.

JupyterLab's sanitizer drops `<style>`, `<svg>` and CSS variables. It keeps plain `style` attributes and an
`<img>` with a data address, so those are all we use. Text inherits its colour, and so suits any theme.
"""

import html
import re
from urllib.parse import quote

_STARTS_MATHS = re.compile(r"[$\\]")


def without_maths(markup: str) -> str:
    """MathJax finds no formula across elements, so each sign that could start one gets its own."""
    return _STARTS_MATHS.sub(r"<span>\g<0></span>", markup)


def name_html(name: str) -> str:
    """A user's text, which stays text, and whose writing direction stays its own."""
    return f"<bdi>{without_maths(html.escape(name))}</bdi>"


def element(tag: str, style: str, *content: str) -> str:
    return f'<{tag} style="{style}">{"".join(content)}</{tag}>'


def image(svg: str, width: int, height: int, label: str = "") -> str:
    address = quote(svg.replace('"', "'"), safe=" '=/:,()")
    words = f'alt="{label}" title="{label}"' if label else 'alt=""'
    return (
        f'<img src="data:image/svg+xml,{address}" {words} width="{width}" height="{height}" '
        'style="margin:0;vertical-align:middle;background:transparent">'
    )
