// The page of `nerode explain --format html`, in Chromium. It has the stepper of the extension's panel.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./workbench.mjs";

const REPOSITORY = path.join(import.meta.dirname, "../../..");
const SERVER = path.join(REPOSITORY, "target/debug/nerode");
const TEXTBOOK = ["examples/even.nerode", "--counterexample", "11", "--counterexample", "011"];

const folder = mkdtempSync(path.join(tmpdir(), "nerode-explain-"));
const browser = await launchChromium();
const page = await browser.newPage();
const troubles = [];
page.on("pageerror", (error) => troubles.push(error.message));
page.on("console", (message) => troubles.push(message.text()));
page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
afterEach(() => assert.deepEqual(troubles.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

async function open(args, options = {}) {
  const file = path.join(folder, "run.html");
  execFileSync(SERVER, ["explain", ...args, "-o", file], { cwd: REPOSITORY, ...options });
  await page.goto(pathToFileURL(file).href);
}

const texts = (selector) => page.locator(selector).allTextContents();
const heading = () => page.locator("h2").textContent();
const goTo = (section) => page.getByRole("slider").fill(String(section));

test("buttons, arrow keys and the slider each move one step", async () => {
  await open(TEXTBOOK);
  await page.getByRole("button", { name: "Next" }).click();
  assert.match(await heading(), /^Step 1:/);
  await page.keyboard.press("ArrowRight");
  assert.match(await heading(), /^Step 2: The table is not closed/);
  await goTo(5);
  assert.match(await heading(), /^Step 5: The table is not consistent/);
  await page.getByRole("slider").press("ArrowLeft");
  assert.match(await heading(), /^Step 4:/);
  await page.getByRole("button", { name: "Back" }).click();
  assert.equal(await page.getByRole("slider").inputValue(), "3");
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowRight");
  assert.match(await heading(), /^Certificate/);
  assert.deepEqual(await texts(".counter"), ["12 / 12"]);
});

test("a step marks what it added, and what caused it", async () => {
  await open(TEXTBOOK);
  await goTo(5);
  assert.deepEqual(await texts("thead .new"), ["0"]);
  assert.deepEqual(await texts("th.cause"), ["0", "1", "00", "10"]);
});

test("each hypothesis is drawn, with its counterexample's path lit", async () => {
  await open(TEXTBOOK);
  for (const [section, states] of Object.entries({ 3: 2, 6: 3, 9: 4 })) {
    await goTo(section);
    assert.equal(await page.locator("svg .state").count(), states);
  }
  await goTo(4);
  assert.deepEqual(await texts("svg .transition.lit text"), ["0, 1", "1"]);
});

test("without Graphviz a hypothesis is a transition table", async () => {
  await open(TEXTBOOK, { env: { PATH: folder } });
  await goTo(6);
  assert.deepEqual(await texts("figure tbody th"), ["q0", "q1", "q2"]);
});

test("symbols stay text", async () => {
  const symbols = ["</script><img src=x>", "<!--", "&amp;", "😀😀"];
  const quoted = symbols.map((symbol) => `'${symbol}'`);
  await open(["-"], { input: `alphabet { ${quoted.join(", ")} }\nlet X = ${quoted.join(" ")}` });
  await page.keyboard.press("End");
  assert.ok((await texts("article td")).includes(quoted.join(" ")));
  const labels = await texts("svg .transition text");
  assert.deepEqual(
    symbols.filter((symbol) => !labels.includes(symbol)),
    [],
  );
  assert.equal(await page.locator("img").count(), 0);
});

test("a thousand states go by rounds", async () => {
  await open(["-e", "(/a/{1000})*"]);
  assert.match(await page.locator("main").textContent(), /summarised by rounds\. Left out are/);
  await page.keyboard.press("ArrowRight");
  assert.match(await heading(), /^Round 1 of/);
  await page.keyboard.press("End");
  assert.match(await page.locator("main").textContent(), /fewer than 1001 states/);
});
