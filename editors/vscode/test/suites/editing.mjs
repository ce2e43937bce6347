import assert from "node:assert/strict";
import { CLIENT, eventually } from "../workbench.mjs";

export default function (code, test) {
  const shows = (pattern) => eventually(async () => assert.match(await code.textOf(code.spec), pattern));
  const savedAs = (name, check) =>
    eventually(async () => {
      await code.press("Control+s");
      check(code.read(name));
    });

  test("a typo is marked, and its quick fix mends it", async () => {
    await code.open("typo.nerode", CLIENT.replace("idle: close", "idle: clsoe"));
    await code.spec.locator(".squiggly-error").waitFor();
    await code.goTo(12, 25);
    await code.codeAction("close");
    await code.spec.locator(".squiggly-error").waitFor({ state: "detached" });
    await savedAs("typo.nerode", (text) => assert.equal(text, CLIENT));
  });

  test("hover gives the state count", async () => {
    await code.open("hover.nerode");
    await code.spec.locator(".codelens-decoration a").first().waitFor();
    await code.goTo(4, 7);
    await code.command("Show or Focus Hover");
    await code.page.locator(".monaco-hover:visible", { hasText: "4 states (3 live, 1 dead)" }).waitFor();
  });

  test("the minimize action replaces the definition", async () => {
    await code.open("replace.nerode");
    await code.goTo(4, 7);
    await code.codeAction(/Replace.*minimal/);
    await savedAs("replace.nerode", (text) => {
      assert.match(text, /waiting -> waiting: timeout/);
      assert.doesNotMatch(text, /retrying/);
    });
  });

  test("hints and lenses show, and settings turn them off", async () => {
    await code.open("hints.nerode");
    await shows(/dfa Client\s*\d+ → \d+/);
    await shows(/Session\*\s*✓/);
    const diagramLens = code.spec.locator(".codelens-decoration a", { hasText: /diagram/i }).first();
    await diagramLens.waitFor();

    code.configure({ "nerode.inlayHints.stateCounts": false, "nerode.codeLens.diagram": false });
    await shows(/dfa Client \{/);
    await diagramLens.waitFor({ state: "detached" });
    code.configure({});
    await diagramLens.waitFor();
  });

  test("the limit on states is a setting", async () => {
    await code.open("limit.nerode", "alphabet { a, b }\nlet Wide = .* a .{4}\n");
    await shows(/32 states/);
    code.configure({ "nerode.limits.states": 10 });
    await code.spec.locator(".squiggly-error").waitFor();
    code.configure({});
    await shows(/32 states/);
  });

  test("completion, rename and formatting", async () => {
    await code.open("expected.nerode", "alphabet { open, close }\nlet  Door=(open close)*\nlet Twice = ");
    await shows(/states/);
    await code.goTo(3, 13);
    await code.type("Do");
    await code.press("Control+Space");
    await code.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "Door" }).waitFor();
    await code.press("Tab", "F2");
    await code.page.locator(".rename-box input").fill("Gate");
    await code.press("Enter");
    await shows(/= Gate/);
    await code.command("Format Document");
    await savedAs("expected.nerode", (text) =>
      assert.match(text, /^let Gate += \(open close\)\*\nlet Twice = Gate\n/m),
    );
  });

  test("highlighting, snippets, brackets and comments", async () => {
    await code.open("basics.nerode", "");
    await code.type("le");
    await code.press("Control+Space");
    await code.page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "let" }).waitFor();
    await code.press("Tab");
    await shows(/let Name/);
    await code.press("Tab", "(", '"', "a");
    await eventually(async () => {
      const tokens = code.spec.locator(".view-line span span");
      const colours = await tokens.evaluateAll((all) => all.map((token) => getComputedStyle(token).color));
      assert.ok(new Set(colours).size >= 4);
    });
    await code.press("Control+/");
    await savedAs("basics.nerode", (text) => assert.equal(text, '// let Name = ("a")'));
  });

  test("each file template is a spec whose assertion holds", async () => {
    for (const template of ["Machine and reference", "Protocol and rule", "Two regexes"]) {
      await code.open(`${template.split(" ")[0]}.nerode`, "");
      await code.command("Snippets: Fill File with Snippet");
      await code.page.locator(".quick-input-list .monaco-list-row", { hasText: template }).click();
      await shows(/✓/);
      assert.equal(await code.spec.locator(".squiggly-error, .squiggly-warning").count(), 0);
    }
  });
}
