"""The address at which a tunnel, a proxy or a hub offers a room."""

import re
from urllib.parse import quote, urlsplit

from modernart_widget._spelling import brief

_USUAL_PORTS = {"http": 80, "https": 443}
_LONGEST = 500  # a longer link makes a QR code that no phone can read


def checked_url(url: object) -> str:
    """As a browser would write it, with no slash at the end."""
    try:
        return _normalized(url)
    except ValueError as error:
        example = '"https://example.org/art"'
        raise ValueError(f"public_url cannot be {brief(url)}: {error}. Give one such as {example}.") from None


def origin_of(url: str) -> str:
    """What a browser sends as the `Origin` of a page at this address."""
    parts = urlsplit(url)
    host = (parts.hostname or "").encode("idna").decode()
    port = "" if parts.port in (None, _USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}"


def _normalized(url: object) -> str:
    if not isinstance(url, str) or not re.match(r"\s*https?://", url, re.IGNORECASE):
        raise ValueError("it must be text that begins with https:// or http://")
    url = url.strip()
    if re.search(r"[?#]", url):
        raise ValueError("the room's code is added at its end, so it can have no ? or #")
    parts = urlsplit(url)
    if "@" in parts.netloc:
        raise ValueError("everybody will see it, so it can have no user name or password")
    if re.search(r"\s", url) or not re.fullmatch(r"[\w.:-]+", parts.hostname or ""):
        raise ValueError("it needs a host's name, and can have no spaces")
    normal = origin_of(url) + quote(parts.path, safe="/%@:+,=").rstrip("/")
    if len(normal) > _LONGEST:
        raise ValueError(f"it is too long for a QR code, with over {_LONGEST} characters")
    return normal
