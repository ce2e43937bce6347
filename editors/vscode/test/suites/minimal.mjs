import assert from "node:assert/strict";
import { CLIENT, eventually } from "../workbench.mjs";

export default function (code, test) {
  const shows = (pattern) =>
    eventually(async () => assert.match(await code.textOf(code.editor("Client.minimal.nerode")), pattern));

  test("the show-minimal action opens a document that follows the edits", async () => {
    await code.open("minimal.nerode");
    await code.goTo(4, 7);
    await code.codeAction("Show minimal DFA");
    await shows(/waiting -> waiting: timeout/);
    assert.equal(code.read("minimal.nerode"), CLIENT);

    await code.goTo(6, 14);
    await code.type(", ->");
    await shows(/waiting -> waiting: timeout[^]*Out of date/);
    await code.press("Backspace", "Backspace");
    await code.type("busy");
    await shows(/accept idle, busy(?![^]*Out of date)/);
  });

  test("it is read-only, and can be seen as a diff", async () => {
    await code.open("diff.nerode");
    await code.lens(/minimal/i);
    await shows(/dfa Client/);
    await code.editor("Client.minimal.nerode").click();
    await code.type("x");
    await code.page.getByText("Cannot edit in read-only editor").first().waitFor();

    await code.page.getByRole("button", { name: "Compare Minimal DFA with the Definition" }).click();
    await code.page.locator(".monaco-diff-editor .line-delete").first().waitFor({ state: "attached" });
    await eventually(async () =>
      assert.match(await code.textOf(code.editor("Client.written.nerode")), /retrying -> waiting/),
    );
  });
}
