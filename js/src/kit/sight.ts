import type { Link } from "./link";

const ENOUGH_SHOWING = 0.3;

/** Tells the kernel whether this view is in sight, so that no timer runs unseen. */
export class Sight {
  private onPage = false;
  private covers = 0;
  private told = false;
  private readonly observer: IntersectionObserver;

  constructor(
    private readonly outer: HTMLElement,
    private readonly link: Link,
    signal: AbortSignal,
  ) {
    // JupyterLab's windowing leaves the active cell in the viewport, and only makes it transparent.
    const fading = new MutationObserver(() => this.report());
    this.observer = new IntersectionObserver(
      (entries) => {
        this.onPage = (entries.at(-1)?.intersectionRatio ?? 0) >= ENOUGH_SHOWING;
        const cell = outer.closest(".jp-Cell");
        if (cell) fading.observe(cell, { attributeFilter: ["style"] });
        this.report();
      },
      { threshold: [0, ENOUGH_SHOWING] },
    );
    this.observer.observe(outer);
    document.addEventListener("visibilitychange", () => this.report(), { signal });
    signal.addEventListener("abort", () => {
      this.observer.disconnect();
      fading.disconnect();
      this.onPage = false;
      this.report();
    });
  }

  /** A dialog hides the game as much as scrolling does. Returns what uncovers it. */
  cover = (): (() => void) => {
    this.covers++;
    this.report();
    return () => {
      this.covers--;
      this.report();
    };
  };

  /** Says again that we are looking, if we are: another view has left, or the kernel asks. */
  confirm = (): void => {
    if (this.visible) this.link.tell({ type: "sight", visible: true });
  };

  private get visible(): boolean {
    const faded = this.outer.closest<HTMLElement>(".jp-Cell")?.style.opacity === "0";
    return this.onPage && !faded && this.covers === 0 && document.visibilityState === "visible";
  }

  private report(): void {
    if (this.visible === this.told) return;
    this.told = this.visible;
    this.link.tell({ type: "sight", visible: this.told });
  }
}
