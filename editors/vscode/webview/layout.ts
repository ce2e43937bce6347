export type Outcome = { svg: string } | { failure: string };

/** An outdated layout gets this long to finish, since stopping it means starting a new worker, which is slow. */
const GRACE_MS = 500;
const TIMEOUT_MS = 20_000;

/** Runs Graphviz in a worker, so that the page never waits for it. */
export class Layout {
  private readonly script: Promise<string>;
  private worker: Promise<Worker>;
  private queue: Promise<unknown> = Promise.resolve();
  private wanted?: { dot: string; outcome: Promise<Outcome | undefined> };
  private giveUp?: () => void;

  constructor() {
    const scriptUrl = document.body.dataset.worker ?? "";
    // A worker's script must have the page's origin. A webview's files do not, but a blob does.
    this.script = fetch(scriptUrl).then(async (response) => URL.createObjectURL(await response.blob()));
    this.worker = this.spawn();
  }

  /** The picture of `dot`, or nothing if another was asked for before its turn came. */
  async draw(dot: string): Promise<Outcome | undefined> {
    if (this.wanted?.dot !== dot) {
      if (this.giveUp) setTimeout(this.giveUp, GRACE_MS);
      const outcome = this.queue.then(() => (this.wanted?.dot === dot ? this.run(dot) : undefined));
      this.queue = outcome;
      this.wanted = { dot, outcome };
    }
    return this.wanted.outcome;
  }

  private async run(dot: string): Promise<Outcome> {
    const worker = await this.worker;
    let timer: number | undefined;
    const outcome = await new Promise<Outcome>((resolve) => {
      this.giveUp = () => resolve({ failure: "This machine takes too long to lay out." });
      timer = setTimeout(this.giveUp, TIMEOUT_MS);
      worker.onmessage = ({ data }: MessageEvent<Outcome>) => resolve(data);
      worker.postMessage(dot);
    });
    clearTimeout(timer);
    this.giveUp = undefined;
    if ("failure" in outcome) {
      worker.terminate();
      this.worker = this.spawn();
    }
    return outcome;
  }

  private async spawn(): Promise<Worker> {
    return new Worker(await this.script);
  }
}
