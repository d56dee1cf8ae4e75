"""A room behind nginx with HTTPS, set up as the manual says."""

import ssl
import subprocess
from types import SimpleNamespace

import pytest

import modernart_widget as ma
from modernart_widget.room.public_url import checked_url
from tests.room.devices import Device
from tests.room.reach.guests import get, get_page, play_a_lot, refusal
from tests.room.reach.hosts import door
from tests.room.reach.programs import free_ports, from_the_manual, serving

CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        {locations}
    }}
}}
"""
CERTIFY = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=proxy "
    "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
)


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    """It leaves the prefix /art on, and strips /a/b."""
    folder, (port, room_port) = tmp_path_factory.mktemp("nginx"), free_ports(2)
    subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
    keeping = from_the_manual("nginx").replace("8765", str(room_port))
    stripping = keeping.replace("/art/", "/a/b/").replace(f"{room_port};", f"{room_port}/;")
    (folder / "nginx.conf").write_text(CONFIG.format(port=port, locations=keeping + stripping))
    with serving(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port, folder):
        trust = ssl.create_default_context(cafile=folder / "certificate.pem")
        yield SimpleNamespace(origin=f"https://127.0.0.1:{port}", room_port=room_port, trust=trust)


@pytest.mark.slow
@pytest.mark.parametrize("prefix", ["/art", "/a/b"], ids=["kept", "stripped"])
def test_a_phone_plays_through_a_proxy_and_a_page_from_elsewhere_cannot(proxy, prefix, tmp_path):
    base, secure = proxy.origin + prefix, {"sslopt": {"context": proxy.trust}}
    with ma.Room(tmp_path, port=proxy.room_port, public_url=f"{base}/") as room:
        assert room.url.rpartition("/")[0] == base
        door(room, link=room.url, reach="public", visited=False)
        get_page(room.url, proxy.trust)
        door(room, visited=True)
        assert str(get(f"{room.url}/", proxy.trust).next_request.url) == room.url
        assert get(f"{base}/abc-def-ghj", proxy.trust).status_code == 404

        others = ["https://example.org", "null", proxy.origin.replace("https", "http"), "https://127.0.0.1"]
        assert [refusal(room.url, origin=origin, **secure) for origin in others] == [403] * 4
        ada = Device(room.url, "Ada", origin=proxy.origin, **secure)
        room.game(seed=1, pace=0).start()
        assert play_a_lot(ada) > 0
        ada.close()


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        (" HTTPS://Example.ORG:443/Art/ ", "https://example.org/Art"),
        ("http://[::1]:8765", "http://[::1]:8765"),
        ("https://kunst.münchen.example/übung", "https://kunst.xn--mnchen-3ya.example/%C3%BCbung"),
        ("https://example.org/user/ada@uni/zo%C3%AB", "https://example.org/user/ada@uni/zo%C3%AB"),
    ],
)
def test_an_address_is_written_as_a_browser_will_write_it(given, meant):
    assert checked_url(given) == meant


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ("example.org/art", "begins with https://"),
        ("wss://example.org", "begins with https://"),
        (True, "must be text"),
        ("https://", "needs a host's name"),
        ("https://example.org/my art", "no spaces"),
        ("https://example.org/?", r"no \? or #"),
        ("https://ada:secret@example.org", "no user name or password"),
        ("https://example.org:port", "Port"),
        ("https://example.org:99999", "Port out of range"),
        ("https://[::1", "IPv6"),
        ("https://example..org", "label empty"),
        (f"https://example.org/{'a' * 3000}", "too long for a QR code"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_address_is_refused_with_the_reason_before_a_room_is_made(given, why, tmp_path):
    with pytest.raises(ValueError, match=f"public_url cannot be .*{why}.*https://example.org/art"):
        ma.Room(tmp_path / "room", public_url=given)
    assert not (tmp_path / "room").exists()
