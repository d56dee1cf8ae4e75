"""JupyterLab's own dark theme, switched on and off at once: its command takes seconds, behind a splash."""

from contextlib import contextmanager

_SWITCH = """async dark => {
    if (!window.darkTheme) {
        const light = document.querySelector('link[href*="theme-light-extension"]');
        const link = light.cloneNode();
        link.href = light.href.replace('theme-light', 'theme-dark');
        await new Promise((loaded, failed) => {
            Object.assign(link, {onload: loaded, onerror: failed});
            light.after(link);
        });
        window.darkTheme = link.sheet;
    }
    darkTheme.disabled = !dark;
    document.body.dataset.jpThemeLight = !dark;
    return getComputedStyle(document.body).getPropertyValue('--jp-layout-color0').trim();
}"""


@contextmanager
def in_the_dark(page):
    dark = page.evaluate(_SWITCH, True)
    page.wait_for_selector(".modernart[data-theme=dark]", state="attached")
    yield
    assert page.evaluate(_SWITCH, False) != dark, "the theme's colours did not change"
    page.wait_for_selector(".modernart[data-theme=light]", state="attached")
