// Remakes docs/screenshot.png from the packaged extension.

import path from "node:path";
import { Workbench } from "./workbench.mjs";

const code = new Workbench();
try {
  await code.start({
    screen: { viewport: { width: 1420, height: 560 }, deviceScaleFactor: 2 },
    settings: {
      "breadcrumbs.enabled": false,
      "editor.fontFamily": "DejaVu Sans Mono",
      "editor.fontSize": 13,
      "editor.lightbulb.enabled": "off",
      "editor.lineHeight": 21,
      "editor.occurrencesHighlight": "off",
      "editor.scrollBeyondLastLine": false,
    },
  });
  await code.open("client.nerode");
  await code.lens(/diagram/i);
  await code.panel.locator(".state").first().waitFor();
  await code.panel.locator("#written").click();
  await code.panel.locator("#word").fill("connect ack send close");
  await code.panel.locator("#verdict.accepted").waitFor();
  await code.panel.locator("#tape button", { hasText: "ack" }).click();
  await code.goTo(14);
  await code.page.mouse.move(0, 0);
  await code.page
    .locator(".part.editor")
    .screenshot({ path: path.join(import.meta.dirname, "../../../docs/screenshot.png") });
} finally {
  await code.stop();
}
