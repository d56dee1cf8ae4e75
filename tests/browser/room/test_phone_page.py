"""The page as a response: its size, its policy, and where it works."""

import gzip
import urllib.request
from urllib.parse import urlsplit

from playwright.sync_api import expect

from modernart_widget.room.server.page import page
from tests.browser.harness import launch, new_page


def test_the_page_is_small_and_has_no_other_front_ends_strings(party):
    request = urllib.request.Request(party.room.url, headers={"Accept-Encoding": "gzip"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        sent, policy = response.read(), response.headers["Content-Security-Policy"]
    html = gzip.decompress(sent).decode()
    assert len(sent) < 150_000
    assert policy.startswith("default-src 'none'; script-src 'sha256-")
    assert "unsafe" not in policy
    assert '"room.join":' in html
    assert not [key for key in ('"lab.class"', '"cause.', '"room.trouble.', '"save.where":') if key in html]


def test_nothing_ends_a_script_early():
    html = page().html.lower()
    assert (html.count(b"<script"), html.count(b"</script"), html.count(b"<!--")) == (2, 2, 0)


def test_the_policy_stops_any_other_script_or_style(party):
    phone = party.phone()
    assert phone.page.evaluate(
        """() => { try { document.body.insertAdjacentHTML('beforeend', '<b>'); } catch { return true } }"""
    )
    phone.page.evaluate(
        """document.head.append(Object.assign(document.createElement('style'),
            {textContent: 'main {opacity: 0}'}))"""
    )
    expect(phone.page.locator("main")).to_have_css("opacity", "1")
    while len(phone.page.errors) < 2:
        phone.page.wait_for_event("pageerror")
    assert sorted(error.split()[0] for error in phone.page.errors) == [
        "require-trusted-types-for",
        "style-src-elem",
    ]
    phone.page.errors.clear()


def test_it_works_over_plain_http_under_a_prefix_and_without_storage(party):
    """Loopback counts as secure by its address, but not by another name."""
    link = urlsplit(party.room.url)
    rules = "--host-resolver-rules=MAP lecture.test 127.0.0.1, MAP * ~NOTFOUND"
    with launch(party.browser.browser_type, rules) as browser:
        tab = new_page(browser)
        tab.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})")
        tab.goto(f"http://lecture.test:{link.port}/user/a%40b/modernart{link.path}")
        assert not tab.evaluate("isSecureContext")
        expect(tab.locator("input[name=name]")).to_be_focused()
        tab.keyboard.type("Ada\n\n")
        tab.locator("[data-screen=lobby]").wait_for()
        assert (party.room.players, tab.errors) == (("Ada",), [])
