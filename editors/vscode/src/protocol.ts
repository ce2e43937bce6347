// The server's own requests, as docs/requests.md describes them.

export interface Position {
  line: number;
  character: number;
}

export interface Location {
  uri: string;
  range: { start: Position; end: Position };
}

/** A definition of the spec at `uri`. */
export interface Selector {
  uri: string;
  name?: string;
  position?: Position;
}

export interface MinimalForm {
  name: string;
  minimal: string;
  written: string;
}

export interface ExportFormat {
  name: string;
  extension: string;
  description: string;
}

export interface DiagramOptions {
  view: "minimal" | "written";
  showDead: boolean;
  word: string;
}

export interface Diagram {
  name: string;
  summary: string;
  view: DiagramOptions["view"];
  hasWritten: boolean;
  hasDead: boolean;
  /** The witness of the failed assertion at the selector's position. */
  witness?: string;
  picture?: Picture;
  /** Why there is no picture. */
  tooLarge?: string;
  run?: Run;
}

export interface Picture {
  dot: string;
  states: State[];
}

export interface State {
  /** The `id` of its node in the DOT text. */
  id: string;
  name: string;
  location?: Location;
  /** Shared by equivalent states; absent for a state that has no equal. */
  group?: number;
}

export interface Run {
  /** The first step reads no symbol: it is where the machine starts. */
  steps: { symbol?: string; states: string[]; edges: string[] }[];
  accepted: boolean;
  verdict: string;
}

export interface Requests {
  "nerode/explanation": {
    params: Selector & { view: "stepper"; algorithm?: string };
    result: { name: string; stepper: unknown };
  };
  "nerode/otherStates": { params: Selector; result: { state: string; others: string[] } };
  "nerode/stateDifference": { params: Selector & { other: string }; result: string };
  "nerode/minimalForm": { params: Selector; result: MinimalForm };
  "nerode/diagram": { params: Selector & DiagramOptions; result: Diagram };
  "nerode/export": {
    params: Selector & { format: string; clientLayout?: boolean };
    /** With `clientLayout`, a picture comes as `dot`, and `text` is absent. */
    result: { name: string; text?: string; dot?: string };
  };
  "nerode/exportFormats": { params: object; result: ExportFormat[] };
}
