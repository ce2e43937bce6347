// Real VS Code with the packaged extension: code-server, driven in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);
const VSIX = path.join(import.meta.dirname, "../nerode.vsix");
const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Dark Modern",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "editor.cursorBlinking": "solid",
  "workbench.reduceMotion": "on",
  "security.workspace.trust.startupPrompt": "never",
  "security.workspace.trust.banner": "never",
};

export const CLIENT = readFileSync(path.join(import.meta.dirname, "../../testdata/client.nerode"), "utf8");

/** Retries `check` until it stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

/** A browser that can reach nothing but this machine. */
export function launchChromium() {
  return chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}

export class Workbench {
  home = mkdtempSync(path.join(tmpdir(), "nerode-vscode-"));
  folder = path.join(this.home, "specs");
  errors = [];

  /** The workspace is not trusted, as a stranger's would not be. */
  async start({ files = {}, settings = {}, screen = {} } = {}) {
    for (const scope of ["User", "Machine"])
      mkdirSync(path.join(this.home, "user", scope), { recursive: true });
    mkdirSync(this.folder);
    for (const [name, text] of Object.entries(files)) this.write(name, text);
    writeFileSync(
      path.join(this.home, "user/User/settings.json"),
      JSON.stringify({ ...QUIET_SETTINGS, ...settings }),
    );
    this.configure({});

    const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
    for (const kind of ["CONFIG", "DATA", "CACHE"]) env[`XDG_${kind}_HOME`] = path.join(this.home, kind);
    const flags = ["--user-data-dir", `${this.home}/user`, "--extensions-dir", `${this.home}/extensions`];
    execFileSync("code-server", [...flags, "--install-extension", VSIX], { env });
    flags.push("--bind-addr", "127.0.0.1:0", "--auth", "none");
    flags.push("--disable-proxy", "--disable-telemetry", "--disable-update-check");
    this.server = spawn("code-server", flags, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    this.kill = () => process.kill(-this.server.pid, "SIGKILL");
    process.once("exit", this.kill);
    const address = await new Promise((resolve, reject) => {
      this.server.once("exit", () => reject(new Error("code-server exited")));
      createInterface(this.server.stdout).on("line", (line) => {
        const listening = /listening on (http\S+)/.exec(line);
        if (listening) resolve(listening[1]);
      });
    });

    this.browser = await launchChromium();
    this.page = await this.browser.newPage({ viewport: { width: 1360, height: 800 }, ...screen });
    this.page.setDefaultTimeout(PATIENCE_MS);
    this.page.on("console", (message) => {
      if (/Content Security Policy/i.test(message.text())) this.errors.push(message.text());
    });
    await this.page.goto(`${address}?folder=${encodeURIComponent(this.folder)}`);
    await this.page.locator(".explorer-folders-view").waitFor();
    await this.command("View: Toggle Primary Side Bar Visibility");
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.exitCode === null) {
      process.off("exit", this.kill);
      this.kill();
      await once(this.server, "exit");
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Replaces the user's settings for this machine, which code-server watches as it does not the others. */
  configure(settings) {
    writeFileSync(path.join(this.home, "user/Machine/settings.json"), JSON.stringify(settings));
  }

  write(name, text) {
    const file = path.join(this.folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  read(name) {
    return readFileSync(path.join(this.folder, name), "utf8");
  }

  /** Opens a new spec, with nothing else on screen. */
  async open(name, text = CLIENT) {
    await this.page.keyboard.press("Escape");
    await this.command("File: Save All Files");
    await eventually(async () => assert.equal(await this.page.locator(".tab.dirty").count(), 0));
    await this.command("View: Close All Editor Groups");
    this.write(name, text);
    await this.pick("", path.join(this.folder, name), name);
    this.spec = this.editor(name);
    await this.spec.locator(".view-line").first().waitFor();
  }

  editor(name) {
    return this.page.locator(`.monaco-editor[data-uri*="/${name}"]`);
  }

  /** The lines that an editor shows. */
  async textOf(editor) {
    const lines = await editor
      .locator(".view-line")
      .evaluateAll((elements) => elements.map((line) => [line.offsetTop, line.textContent]));
    return lines
      .sort(([a], [b]) => a - b)
      .map(([, text]) => text.replaceAll("\u00a0", " "))
      .join("\n");
  }

  async command(title) {
    await this.pick(">", title, title);
  }

  async pick(prefix, query, label) {
    const input = this.page.locator(".quick-input-box input");
    await eventually(async () => {
      await this.page.keyboard.press("F1");
      await input.fill(prefix + query, { timeout: 5000 });
      await this.focusedChoice(label).waitFor({ timeout: 5000 });
    });
    await input.press("Enter");
  }

  focusedChoice(label) {
    return this.page.locator(".quick-input-list .monaco-list-row.focused:visible", { hasText: label });
  }

  /** Puts the cursor in the spec. Both count from 1. */
  async goTo(line, column = 1) {
    await this.command("View: Focus First Editor Group");
    await this.pick(":", `${line}:${column}`, `line ${line}`);
    await this.cursorAt(line, column);
  }

  async cursorAt(line, column) {
    await this.page
      .locator(".statusbar-item", { hasText: new RegExp(`Ln ${line}, Col ${column}\\b`) })
      .waitFor();
  }

  async type(text) {
    await this.page.keyboard.insertText(text);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Tries until it has an effect: while the workbench is busy, its menu can drop a choice. */
  async codeAction(title) {
    const row = this.page.locator(".action-widget .monaco-list-row", { hasText: title });
    const effect = ".tab.dirty, .quick-input-widget:visible, :nth-match(.editor-group-container, 2)";
    await eventually(async () => {
      await this.press("Escape", "Control+.");
      await row.waitFor({ timeout: 5000 });
      // An overlay swallows clicks.
      while (!(await row.getAttribute("class", { timeout: 5000 })).includes("focused"))
        await this.press("ArrowDown");
      await this.press("Enter");
      await this.page
        .locator(effect)
        .first()
        .waitFor({ timeout: PATIENCE_MS / 4 });
    });
  }

  async lens(title, nth = 0) {
    await this.spec.locator(".codelens-decoration a", { hasText: title }).nth(nth).click();
  }

  /** Accepts the name that the save dialog suggests, and gives the file's text. */
  async saveAs(name) {
    const input = this.page.locator(".quick-input-box input");
    const file = path.join(this.folder, name);
    await eventually(async () => {
      if (existsSync(file)) return;
      if ((await input.inputValue()) === file) await input.press("Enter", { timeout: 5000 });
      await sleep(500);
      throw new Error(`${name} was not saved; the dialog has "${await input.inputValue()}"`);
    });
    return eventually(() => this.read(name) || Promise.reject(new Error(`${name} is empty`)));
  }

  notification(text) {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  /** The page inside the open webview. */
  get panel() {
    return this.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
  }

  async useTheme(theme, kind) {
    this.configure({ "workbench.colorTheme": theme });
    await this.panel.locator(`body[data-vscode-theme-kind="${kind}"]`).waitFor();
  }
}
