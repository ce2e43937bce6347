/** The sentence to show for something thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Tells a panel's page why what it shows is not current. */
export interface Problem {
  type: "problem";
  message: string;
}
