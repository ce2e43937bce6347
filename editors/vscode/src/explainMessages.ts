/** What the extension tells the stepper's page. The page says only "ready". */
import type { Problem } from "./errors";

export type ToStepper =
  /** `run` is the server's document, which only the stepper reads. An edit keeps the reader's place. */
  { type: "run"; run: unknown; isEdit: boolean } | Problem;
