// What the extension and the diagram's page say to each other.

import type { Diagram, DiagramOptions, Location } from "./protocol";

export type ToPage =
  | { type: "diagram"; diagram: Diagram; uri: string }
  | { type: "problem"; message: string }
  | { type: "word"; word: string };

export type FromPage =
  | { type: "ready" }
  | { type: "options"; options: Partial<DiagramOptions> }
  | { type: "reveal"; location: Location }
  | { type: "save"; svg: string }
  | { type: "table" };
