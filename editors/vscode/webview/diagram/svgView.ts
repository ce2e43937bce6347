import type { Run, State } from "../../src/protocol";

/** Successive multiples of this angle stay far apart on the colour wheel. */
const GOLDEN_ANGLE = 137.5;
const FIRST_HUE = 160;

/** The picture on the sheet: Graphviz's SVG, and what the server says of its states. */
export class SvgView {
  private source = "";
  private states = new Map<string, State>();
  private parts = new Map<string, SVGElement>();

  constructor(
    private readonly sheet: HTMLElement,
    onChoose: (state: State) => void,
  ) {
    const choose = ({ target }: Event): void => {
      const state = target instanceof Element && this.states.get(target.closest(".node")?.id ?? "");
      if (state) onChoose(state);
    };
    sheet.addEventListener("click", choose);
    sheet.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") choose(event);
    });
  }

  show(svg: string, states: State[]): void {
    if (svg !== this.source) {
      this.source = svg;
      const picture = parse(svg);
      this.parts = partsOf(picture);
      // Graphviz's tooltips are its own names for nodes and edges.
      for (const title of picture.querySelectorAll("title")) title.textContent = "";
      this.sheet.replaceChildren(picture);
    }
    this.states = new Map(states.map((state) => [state.id, state]));
    for (const state of states) {
      const node = this.parts.get(state.id);
      if (node) {
        paint(node, state);
        node.tabIndex = 0;
        node.role = "link";
        node.querySelector("title")?.replaceChildren(describe(state, states));
      }
    }
  }

  clear(): void {
    this.source = "";
    this.sheet.replaceChildren();
  }

  /** Highlights the path of `steps`, and returns a state where it ends. */
  highlight(steps: Run["steps"]): Element | undefined {
    const ids = ({ states, edges }: Run["steps"][number]): string[] => [...states, ...edges];
    const visited = new Set(steps.flatMap(ids));
    const current = steps.slice(-1).flatMap(ids);
    for (const [id, part] of this.parts) {
      part.classList.toggle("visited", visited.has(id));
      part.classList.toggle("current", current.includes(id));
    }
    return this.parts.get(current[0] ?? "");
  }

  /** The picture as a file: black on white in any theme, with the equivalent states in colour. */
  toFile(): string {
    const picture = parse(this.source);
    for (const [id, node] of partsOf(picture)) {
      const state = this.states.get(id);
      if (state) paint(node, state);
    }
    return new XMLSerializer().serializeToString(picture) + "\n";
  }
}

function parse(svg: string): Element {
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}

function partsOf(picture: Element): Map<string, SVGElement> {
  return new Map([...picture.querySelectorAll<SVGElement>(".node, .edge")].map((part) => [part.id, part]));
}

function describe(state: State, states: State[]): string {
  const equals = states.filter(
    (other) => other !== state && other.group !== undefined && other.group === state.group,
  );
  return equals.length > 0
    ? `${state.name}, equivalent to ${equals.map(({ name }) => name).join(", ")}`
    : state.name;
}

function paint(node: Element, { group }: State): void {
  const shape = node.querySelector("ellipse");
  shape?.setAttribute(
    "fill",
    group === undefined ? "none" : `hsl(${(FIRST_HUE + group * GOLDEN_ANGLE) % 360}, 75%, 50%)`,
  );
  shape?.setAttribute("fill-opacity", "0.35");
}
