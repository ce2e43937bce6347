// What the extension and the diagram's page say to each other.

import type { Problem } from "./errors";
import type { Diagram, DiagramOptions, Location } from "./protocol";

export type ToPage =
  { type: "diagram"; diagram: Diagram; uri: string } | Problem | { type: "word"; word: string };

export type FromPage =
  | { type: "ready" }
  | { type: "options"; options: Partial<DiagramOptions> }
  | { type: "reveal"; location: Location }
  | { type: "save"; svg: string }
  | { type: "table" };
