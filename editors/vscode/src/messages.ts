// What the extension and its pages say to each other.

import type { Diagram, DiagramOptions, Location } from "./protocol";

/** Tells a page why what it shows is not current. */
export interface OutOfDate {
  type: "problem";
  message: string;
}

export type ToDiagram =
  { type: "diagram"; diagram: Diagram; uri: string } | OutOfDate | { type: "word"; word: string };

export type FromDiagram =
  | { type: "ready" }
  | { type: "options"; options: Partial<DiagramOptions> }
  | { type: "reveal"; location: Location }
  | { type: "save"; svg: string }
  | { type: "table" };

/** For the L* stepper, which alone reads `run`. After an edit it stays at the same step. */
export type ToStepper = { type: "run"; run: unknown; isEdit: boolean } | OutOfDate;
