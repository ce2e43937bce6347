// @ts-check
// The stepper of the HTML page and of the VS Code panel. It shows a `Document` of the Rust crate, a
// section at a time. It is plain JavaScript so that the crate builds with only Rust.

/** @typedef {string[]} Prose Text and code in turn, starting with text. */
/** @typedef {{ text: string, face?: "code" | "note", mark?: "new" | "cause" }} Cell */
/** @typedef {{ aligns: string[], keys: number, head: Cell[], groups: Cell[][][] }} Grid */
/** @typedef {{ paragraph: Prose } | { grid: Grid }} Block */
/** @typedef {{ machine: number, is_new: boolean, caption: Prose, path: string[] }} Aside */
/** @typedef {{ title: string, place: string, blocks: Block[], aside: Aside | null }} Section */
/** @typedef {{ dot: string | null, remark: string | null, transitions: Grid }} Machine */
/** @typedef {{ title: Prose, legend: Prose | null, sections: Section[], machines: (Machine | null)[] }} Run */
/** @typedef {(machine: number, dot: string) => Promise<string | null>} Draw Gives SVG, if it can. */

// The size of a picture, against the size at which Graphviz drew it.
const MOST_ZOOM = 1.35;
const LEGIBLE_ZOOM = 0.8;

export class Stepper {
  #draw;
  /** @type {Run} */
  #run = { title: [], legend: null, sections: [], machines: [] };
  /** @type {Map<number, Promise<string | null>>} */
  #pictures = new Map();
  #at = 0;
  #title = make("h1");
  #back = make("button", "", "← Back");
  #next = make("button", "", "Next →");
  #slider = make("input");
  #counter = make("span", "counter");
  #main = make("main");

  /**
   * @param {HTMLElement} root
   * @param {Draw} draw
   */
  constructor(root, draw) {
    this.#draw = draw;
    Object.assign(this.#slider, { type: "range", min: 0, ariaLabel: "Step" });
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    this.#back.addEventListener("click", () => this.#go(this.#at - 1));
    this.#next.addEventListener("click", () => this.#go(this.#at + 1));
    this.#back.title = "Left arrow; Home for the start";
    this.#next.title = "Right arrow; End for the certificate";
    this.#main.ariaLive = "polite";
    addEventListener("keydown", (event) => this.#press(event));
    const controls = make("nav", "", this.#back, this.#next, this.#slider, this.#counter);
    root.append(make("header", "", this.#title, controls), this.#main);
  }

  /**
   * @param {Run} run
   * @param {number} [at] the section to show; by default, the one at the same place as now
   */
  load(run, at = this.#at) {
    this.#run = run;
    this.#pictures = new Map();
    this.#title.replaceChildren(...prose(run.title));
    this.#slider.max = String(run.sections.length - 1);
    this.#at = -1;
    this.#go(Math.min(at, run.sections.length - 1));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    /** @type {Record<string, number | undefined>} */
    const targets = {
      ArrowLeft: this.#at - 1,
      ArrowRight: this.#at + 1,
      Home: 0,
      End: this.#run.sections.length - 1,
    };
    const target = targets[event.key];
    if (target === undefined || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // Or else a slider with the focus would move a second time.
    event.preventDefault();
    this.#go(target);
  }

  /** @param {number} at */
  #go(at) {
    const { sections, legend } = this.#run;
    const section = sections[at];
    if (!section || at === this.#at) return;
    this.#at = at;
    this.#slider.valueAsNumber = at;
    this.#slider.ariaValueText = section.title;
    this.#counter.textContent = `${at + 1} / ${sections.length}`;
    // A button that is really disabled would lose the focus.
    this.#back.ariaDisabled = String(at === 0);
    this.#next.ariaDisabled = String(at === sections.length - 1);

    const [lead = "", ...rest] = section.blocks.map((block) =>
      "grid" in block ? table(block.grid) : make("p", "", ...prose(block.paragraph)),
    );
    this.#main.replaceChildren(
      make("h2", "", section.title, " ", make("small", "", section.place)),
      make("div", "lead", lead),
      make("div", "columns", make("article", "", ...rest), section.aside ? this.#figure(section.aside) : ""),
      legend && at > 0 ? make("footer", "", ...prose(legend)) : "",
    );
    scrollTo(0, 0);
    reveal(this.#main.querySelector("tbody .cause") ?? this.#main.querySelector("tbody th.new"));
  }

  /**
   * @param {Aside} aside
   * @returns {HTMLElement}
   */
  #figure({ machine: number, is_new: isNew, caption, path }) {
    const figure = make(
      "figure",
      isNew || path.length > 0 ? "topic" : "",
      make("figcaption", "", ...prose(caption)),
    );
    const machine = this.#run.machines[number];
    if (!machine) return figure;
    const { dot, remark, transitions } = machine;
    const drawing = this.#pictures.get(number) ?? (dot ? this.#draw(number, dot) : Promise.resolve(null));
    this.#pictures.set(number, drawing);
    void drawing.then((svg) => {
      if (svg) addPicture(figure, svg, path);
      figure.append(svg ? make("p", "", remark ?? "") : table(transitions));
    });
    return figure;
  }
}

/**
 * Scrolls a long table, and nothing else, until one of its cells can be seen.
 * @param {HTMLElement | null} cell
 */
function reveal(cell) {
  const grid = cell?.closest(".grid");
  if (cell && grid) grid.scrollTop = cell.offsetTop - grid.clientHeight * 0.6;
}

/**
 * @param {HTMLElement} figure
 * @param {string} source
 * @param {string[]} path the ids to light
 */
function addPicture(figure, source, path) {
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  // Graphviz makes tooltips of its internal names.
  for (const title of svg.querySelectorAll("title")) title.remove();
  for (const id of path) svg.querySelector(`#${id}`)?.classList.add("lit");
  const points = parseFloat(svg.getAttribute("width") ?? "");
  svg.setAttribute("width", `${points * MOST_ZOOM}pt`);
  svg.removeAttribute("height");
  figure.style.setProperty("--legible-width", `${points * LEGIBLE_ZOOM}pt`);
  figure.append(svg);
}

/**
 * @param {Grid} grid
 * @returns {HTMLElement}
 */
function table({ aligns, keys, head, groups }) {
  /** @type {(cells: Cell[], heads: number) => HTMLElement} */
  const row = (cells, heads) => {
    const made = cells.map(({ text, face, mark }, at) => {
      const classes = [aligns[at], face, mark, at === keys - 1 ? "last-key" : ""];
      return make(at < heads ? "th" : "td", classes.join(" "), text);
    });
    return make("tr", "", ...made);
  };
  const bodies = groups.map((rows) => make("tbody", "", ...rows.map((cells) => row(cells, keys))));
  return make("div", "grid", make("table", "", make("thead", "", row(head, head.length)), ...bodies));
}

/**
 * @param {Prose} pieces
 * @returns {(Node | string)[]}
 */
function prose(pieces) {
  return pieces.map((piece, at) => (at % 2 === 0 ? piece : make("code", "", piece)));
}

/**
 * An element. A string becomes a text node, so a user's symbol is never read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} [classes]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}
