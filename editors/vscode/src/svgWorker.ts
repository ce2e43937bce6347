import { parentPort, workerData } from "node:worker_threads";
import { instance } from "@viz-js/viz";

void instance().then((viz) =>
  parentPort?.postMessage(viz.renderString(workerData as string, { format: "svg" })),
);
