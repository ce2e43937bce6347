import assert from "node:assert/strict";

export default function (code, test) {
  const shows = (text) => code.panel.locator("main", { hasText: text }).waitFor();
  const background = () =>
    code.panel.locator("header").evaluate((it) => getComputedStyle(it).backgroundColor);

  test("the lens opens the stepper, which draws each hypothesis", async () => {
    await code.open("explain.nerode");
    await code.lens("Explain with L*");
    await shows("The minimal DFA of Client has 4 states");
    await code.panel.getByRole("button", { name: "Next" }).click();
    await shows("Step 1");
    await code.press("ArrowRight");
    await shows("Step 2: The table is not closed");
    await code.panel.getByRole("slider").fill("3");
    await code.panel.locator("svg .state").nth(1).waitFor();
    await code.press("End");
    await shows("Certificate of minimality");
    await code.panel.locator("svg .state").nth(2).waitFor();
    assert.deepEqual(code.errors, []);
  });

  test("the stepper has the editor's theme", async () => {
    assert.equal(await background(), "rgb(31, 31, 31)");
    await code.useTheme("Light Modern", "vscode-light");
    assert.equal(await background(), "rgb(255, 255, 255)");
    await code.useTheme("Dark Modern", "vscode-dark");
  });

  test("the stepper follows edits, and says when it is out of date", async () => {
    await code.open("edited.nerode", 'let Short = "ab"\n');
    await code.goTo(1, 7);
    await code.codeAction("Explain with L*");
    await shows("has 4 states");
    await code.goTo(1, 16);
    await code.type("c");
    await shows("has 5 states");
    await code.press("End");
    await code.type(" Missing");
    await code.panel.locator("#problem", { hasText: "Missing" }).waitFor();
    await shows("has 5 states");
  });

  test("the fast algorithm has a command of its own", async () => {
    await code.open("fast.nerode", 'let Short = "ab"\n');
    await code.command("Nerode: Explain with the Fast Algorithm");
    await shows("This run is of the fast algorithm");
  });

  test("a state is told from another that the user picks", async () => {
    await code.open("why.nerode");
    await code.goTo(7, 13);
    await code.codeAction("Why is this state different from");
    await code.page.locator(".quick-input-title", { hasText: "Why is waiting different from" }).waitFor();
    await code.page.locator(".quick-input-list .label-name", { hasText: "ready" }).click();
    await code.notification("`close`: it is accepted from `ready`, but not from `waiting`").waitFor();
    await code.page.getByRole("button", { name: "Another State" }).click();
    await code.page.locator(".quick-input-list .label-name", { hasText: "retrying" }).click();
    await code.notification("are equivalent").waitFor();
    await code.command("Notifications: Clear All Notifications");
  });
}
