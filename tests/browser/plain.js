// The page's half of plain.py: a Transport that exchanges messages with the test's process.
const lines = new Map();
const cells = [];

class Line {
  outbox = [];
  listeners = new Set();
  turn = Promise.resolve();

  constructor(name, state) {
    Object.assign(this, { name, state });
  }

  get = (part) => this.state[part];

  send = (message) => {
    this.outbox.push(message);
    this.exchange();
  };

  listen = (changed, replied, signal) => {
    const listener = { changed, replied };
    this.listeners.add(listener);
    signal.addEventListener("abort", () => this.listeners.delete(listener));
    this.exchange();
  };

  /** One at a time, so that messages keep their order. Each answer says when to ask again. */
  exchange() {
    this.turn = this.turn.then(async () => {
      if (this.listeners.size + this.outbox.length === 0) return;
      const [answers, seconds] = await window.exchange(this.name, JSON.stringify(this.outbox.splice(0)));
      clearTimeout(this.poll);
      this.poll = setTimeout(() => this.exchange(), 1000 * seconds);
      for (const { state, reply } of JSON.parse(answers)) {
        Object.assign(this.state, state);
        for (const { changed, replied } of this.listeners) reply ? replied(reply) : changed();
      }
    });
    return this.turn;
  }
}

window.display = async (index, name, state, width) => {
  const { show } = await import(`./${name}`);
  if (!lines.has(name)) lines.set(name, new Line(name, JSON.parse(state)));
  while (cells.length <= index)
    cells.push({ element: document.querySelector("main").appendChild(document.createElement("div")) });
  const cell = cells[index];
  cell.takeAway?.();
  cell.element.style.width = width ?? "";
  cell.takeAway = show(cell.element, lines.get(name));
};

window.caughtUp = () => Promise.all([...lines.values()].map((line) => line.exchange()));

window.setTheme = (theme) =>
  new Promise((onload, onerror) => {
    const old = document.querySelector("link");
    old.after(Object.assign(old.cloneNode(), { href: `${theme}.css`, onload, onerror }));
    old.remove();
    document.body.dataset.jpThemeLight = theme === "light";
  });
