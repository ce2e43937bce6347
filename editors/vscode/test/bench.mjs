// Times a keystroke to the new picture of a 30-state machine, in the packaged extension.

import { setTimeout as sleep } from "node:timers/promises";
import { Workbench } from "./workbench.mjs";

const STATES = 30;
const WARM_UP = 4;
const KEYSTROKES = 40;

// A counter whose second symbol jumps ahead, so that the layout has crossings to untangle.
const transitions = Array.from(
  { length: STATES },
  (_, at) => `  s${at} -> s${(at + 1) % STATES}: a; s${at} -> s${(at + 3) % STATES}: b`,
);
const spec = ["alphabet { a, b }", "dfa Counter {", "  start s0", "  accept s2", ...transitions, "}", ""];

const code = new Workbench();
try {
  await code.start({ settings: { "editor.quickSuggestions": { other: "off" } } });
  await code.open("counter.nerode", spec.join("\n"));
  await code.lens(/diagram/i);
  await code.panel
    .locator(".state")
    .nth(STATES - 1)
    .waitFor();
  await code.goTo(4, 12);

  await code.page.evaluate(() => addEventListener("keydown", () => (window.pressed = Date.now()), true));
  const sheet = await code.panel.locator("#sheet").elementHandle();
  const times = [];
  for (let i = 0; i < WARM_UP + KEYSTROKES; i++) {
    await sleep(1000);
    await sheet.evaluate((element) => {
      window.drawn = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          observer.disconnect();
          requestAnimationFrame(() => resolve(Date.now()));
        });
        observer.observe(element, { childList: true });
      });
    });
    // The accepting state goes from s2 to s20, back to s2, on to s21, and so on.
    await code.press(i % 2 === 0 ? String((i / 2) % 10) : "Backspace");
    times.push((await sheet.evaluate(() => window.drawn)) - (await code.page.evaluate(() => window.pressed)));
  }
  const sorted = times.slice(WARM_UP).sort((a, b) => a - b);
  const at = (share) => sorted[Math.floor(share * (KEYSTROKES - 1))];
  console.log(
    `Keystroke to diagram, ${STATES} states: best ${at(0)} ms, median ${at(0.5)} ms, 90th percentile ${at(0.9)} ms`,
  );
} finally {
  await code.stop();
}
