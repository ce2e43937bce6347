import { instance } from "@viz-js/viz";
import { messageOf } from "../src/errors";
import type { Outcome } from "./layout";

const graphviz = instance();

async function layOut(dot: string): Promise<Outcome> {
  try {
    return { svg: (await graphviz).renderString(dot, { format: "svg" }) };
  } catch (error) {
    return { failure: `Graphviz could not draw this machine: ${messageOf(error)}` };
  }
}

onmessage = async ({ data: dot }: MessageEvent<string>) => postMessage(await layOut(dot));
