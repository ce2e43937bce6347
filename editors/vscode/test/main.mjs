// Runs every file in suites/ in one VS Code, since starting it is slow. Package the extension first.
//
//   npm test [-- SUITE...]

import { readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { Workbench } from "./workbench.mjs";

const code = new Workbench();
const chosen = process.argv.slice(2);
const suites = readdirSync(new URL("suites", import.meta.url)).map((file) => path.parse(file).name);

before(() => code.start({ files: { ".vscode/settings.json": '{ "nerode.server.path": "./planted" }' } }));
after(() => code.stop());

function test(name, body) {
  it(name, async (context) => {
    try {
      await body();
    } catch (error) {
      const picture = path.join(tmpdir(), `nerode-${name.replace(/\W+/g, "-")}.png`);
      await code.page.screenshot({ path: picture });
      context.diagnostic(`The screen is in ${picture}`);
      throw error;
    }
  });
}

for (const name of chosen.length > 0 ? chosen : suites) {
  describe(name, async () => (await import(`./suites/${name}.mjs`)).default(code, test));
}
