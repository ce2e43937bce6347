import assert from "node:assert/strict";
import { CLIENT, eventually } from "../workbench.mjs";

export default function (code, test) {
  const find = (selector) => code.panel.locator(selector);
  const labels = (selector, expected) =>
    eventually(async () =>
      assert.deepEqual((await find(`${selector} text`).allTextContents()).sort(), expected),
    );
  const state = (name) => code.panel.locator(".state", { has: find(`text:text-is("${name}")`) });
  const placement = () => find("#sheet").evaluate((sheet) => sheet.style.transform);

  async function open(name, text) {
    await code.open(name, text);
    await code.lens(/diagram/i);
    await find(".state").first().waitFor();
  }

  test("it follows the text and the cursor, and keeps the last good picture", async () => {
    await open("follow.nerode");
    await labels(".state", ["idle", "ready", "waiting"]);
    await find("#summary:has-text('4 states (3 live, 1 dead)')").waitFor();

    await code.goTo(6, 14);
    await code.type(", ->");
    await find("#problem").waitFor();
    await labels(".state", ["idle", "ready", "waiting"]);
    await code.press("Backspace", "Backspace");
    await code.type("busy");
    await labels(".state", ["busy", "idle", "ready", "waiting"]);
    await find("#problem").waitFor({ state: "hidden" });

    await code.goTo(15, 6);
    await find("#name:text-is('Session')").waitFor();
    assert.ok(await find("#written").isDisabled());
  });

  test("as written, equivalent states share a colour, and a click goes to the source", async () => {
    await open("written.nerode");
    await find("#written").click();
    await labels(".state", ["busy", "idle", "ready", "retrying", "waiting"]);
    const fill = (name) => state(name).locator("ellipse").first().getAttribute("fill");
    assert.equal(await fill("waiting"), await fill("retrying"));
    assert.equal(await fill("ready"), await fill("busy"));
    assert.equal(new Set([await fill("idle"), await fill("waiting"), await fill("ready")]).size, 3);

    await state("retrying").click();
    await code.page.locator(".statusbar-item", { hasText: "(8 selected)" }).waitFor();

    await find("#save").click();
    assert.match(await code.saveAs("Client.svg"), /^<svg[^]*fill="hsl[^]*>retrying<\/text>/);
  });

  test("a typed word is stepped through with its path lit", async () => {
    await open("word.nerode");
    await find("#word").fill("connect ack close");
    await find("#verdict.accepted").waitFor();
    await labels(".edge.visited", ["ack", "close", "connect"]);
    await find("#word").press("ArrowUp");
    await labels(".current", ["ack", "ready"]);
    await labels(".edge.visited", ["ack", "connect"]);

    await find("#word").fill("connect send");
    await find("#verdict.rejected:has-text('symbol 2')").waitFor();
    await find("#dead").click();
    await labels(".state.current", ["dead"]);
  });

  test("a word is not marked as stuck partway through a label", async () => {
    await open("partway.nerode", 'nfa N { start p; accept q; p -> q: "ab" }\n');
    await find("#written").click();
    await find("#written[aria-pressed=true]").waitFor();
    await find("#word").fill("abx");
    await eventually(async () => assert.deepEqual(await find("#tape .stuck").allTextContents(), ["x"]));
  });

  test("a failed assertion opens with its witness", async () => {
    await code.open("witness.nerode", CLIENT.replace("accepts connect", "rejects connect"));
    await code.goTo(18, 3);
    await code.codeAction("Show diagram");
    await labels(".edge.visited", ["ack", "close", "connect", "send"]);
    assert.equal(await find("#word").inputValue(), "connect ack send close");
  });

  test("it pans and zooms by mouse, and all of it works by keyboard", async () => {
    await open("keys.nerode");
    const fitted = await placement();
    const { x, y } = await find("#canvas").boundingBox();
    const { mouse } = code.page;
    await mouse.move(x + 20, y + 20);
    const drag = async () => {
      await mouse.down();
      await mouse.move(x + 90, y + 60, { steps: 4 });
      await mouse.up();
    };
    for (const move of [
      drag,
      () => mouse.wheel(0, -200),
      () => code.press("+"),
      () => code.press("ArrowLeft"),
    ]) {
      await move();
      await eventually(async () => assert.notEqual(await placement(), fitted));
      await code.press("0");
      await eventually(async () => assert.equal(await placement(), fitted));
    }

    await code.press("m", "d");
    await labels(".state", ["busy", "dead", "idle", "ready", "retrying", "waiting"]);
    await code.press("/");
    await code.type("connect");
    await labels(".state.current", ["waiting"]);
    await code.press("Escape", "[");
    await labels(".state.current", ["idle"]);
    await code.press("Tab", "Enter");
    await code.page.locator(".statusbar-item", { hasText: "(4 selected)" }).waitFor();
  });

  test("it takes the colours of each theme", async () => {
    await open("themes.nerode");
    const ink = () =>
      state("idle")
        .locator("text")
        .evaluate((text) => getComputedStyle(text).fill);
    for (const [theme, kind, colour] of [
      ["Light Modern", "vscode-light", "rgb(59, 59, 59)"],
      ["Default High Contrast", "vscode-high-contrast", "rgb(255, 255, 255)"],
      ["Dark Modern", "vscode-dark", "rgb(204, 204, 204)"],
    ]) {
      await code.useTheme(theme, kind);
      await eventually(async () => assert.equal(await ink(), colour));
    }
  });

  test("a machine too large to draw offers its table", async () => {
    await code.open("large.nerode", "alphabet { a, b }\nlet Large = .* a .{10}\n");
    await code.command("Nerode: Show Diagram");
    await find("#too-large:has-text('too many to draw')").waitFor();
    await find("#table").click();
    await eventually(async () => assert.match(await code.textOf(code.editor("Large.table.txt")), /q10/));
  });

  test("it outlives the tab of its spec", async () => {
    await open("closed.nerode");
    await code.page.locator(".tab", { hasText: "closed.nerode" }).click({ button: "middle" });
    await code.spec.waitFor({ state: "detached" });
    await find("#dead").click();
    await labels(".state", ["dead", "idle", "ready", "waiting"]);
  });

  test("names stay text, under a policy that nothing breaks", async () => {
    await open("markup.nerode", "dfa M { start '<img src=x>&lt;'; accept '<img src=x>&lt;' }\n");
    await labels(".state", ["<img src=x>&lt;"]);
    await find("#word").fill("<b>");
    await find("#verdict.rejected").waitFor();
    assert.equal(await find("img, b").count(), 0);
    assert.deepEqual(code.errors, []);
  });
}
