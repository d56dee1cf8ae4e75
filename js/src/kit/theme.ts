function isDark(outer: HTMLElement): boolean {
  const light = document.body.dataset.jpThemeLight;
  if (light) return light === "false";
  // Other pages: light text means a dark page.
  const [red = 0, green = 0, blue = 0] = (getComputedStyle(outer).color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 3 * 128;
}

/** Keeps `data-theme` on the element in step with the page. */
export function followTheme(outer: HTMLElement, signal: AbortSignal): void {
  const update = (): void => {
    outer.dataset.theme = isDark(outer) ? "dark" : "light";
  };
  const page = new MutationObserver(update);
  for (const element of [document.body, document.documentElement]) {
    page.observe(element, { attributeFilter: ["class", "data-theme", "data-jp-theme-light"] });
  }
  // The element has no colour until it is on the page, which is also when it gets a size.
  const size = new ResizeObserver(update);
  size.observe(outer);
  signal.addEventListener("abort", () => {
    page.disconnect();
    size.disconnect();
  });
  update();
}
