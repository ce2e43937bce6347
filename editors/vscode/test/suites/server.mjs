import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { eventually } from "../workbench.mjs";

const SERVER = path.join(import.meta.dirname, "../../dist/nerode");

export default function (code, test) {
  const BROKEN = "let Broken = Missing\n";
  const marked = () => code.spec.locator(".squiggly-error").waitFor();

  /** A program that notes its process id in `record`, and then becomes the server. */
  function wrapper(file, record) {
    writeFileSync(file, `#!/bin/sh\n[ "$1" = lsp ] && echo $$ >'${record}'\nexec '${SERVER}' "$@"\n`);
    chmodSync(file, 0o755);
  }

  test("an untrusted workspace cannot choose the server", async () => {
    const record = path.join(code.home, "planted.pid");
    wrapper(path.join(code.folder, "planted"), record);
    await code.open("stranger.nerode", BROKEN);
    await marked();
    // The log shows only its last lines, so a new start is told by its time.
    const lastStart = async () => {
      const log = await code.textOf(code.page.locator(".output-view"));
      return log.match(/^.*Starting nerode/gm).at(-1);
    };
    await code.command("Nerode: Show Log");
    const first = await eventually(lastStart);
    await code.command("Nerode: Restart Server");
    await eventually(async () => assert.notEqual(await lastStart(), first));
    await code.command("View: Toggle Panel Visibility");
    await marked();
    assert.ok(!existsSync(record));
  });

  test("a missing server says what to do", async () => {
    await code.open("missing.nerode", BROKEN);
    code.configure({ "nerode.server.path": "/nowhere/nerode" });
    const message = code.notification('Cannot run the Nerode server "/nowhere/nerode"');
    await message.getByRole("button", { name: "Open Setting" }).waitFor();
    await code.command("Notifications: Clear All Notifications");
    code.configure({});
    await marked();
  });

  test("a crashed server is restarted once, and then says what to do", async () => {
    const record = path.join(code.home, "server.pid");
    const crash = async () => {
      const id = await eventually(() => Number(/^\d+\n/.exec(readFileSync(record, "utf8"))[0]));
      await code.open(`crash${id}.nerode`, BROKEN);
      await marked();
      rmSync(record);
      process.kill(id, "SIGKILL");
    };
    wrapper(path.join(code.home, "wrapper"), record);
    code.configure({ "nerode.server.path": path.join(code.home, "wrapper") });
    await crash();
    await crash();
    await code.notification("keeps crashing").getByRole("button", { name: "Restart Server" }).click();
    await eventually(() => assert.ok(existsSync(record)));
    await marked();
    code.configure({});
  });
}
