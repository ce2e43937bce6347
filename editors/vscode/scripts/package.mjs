// Builds the .vsix for this platform, with the server inside.
//
//   npm run package [-- [--binary PROGRAM] [--out FILE]]
//
// --binary takes a server that is already built, instead of making a release build.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { buildServer, repository } from "./cargo.mjs";
import { notices } from "./notices.mjs";

/** Files with these names go from `webview` to the same place in `dist`. */
const PAGE_FILES = ["main.ts", "worker.ts", "style.css", "body.html"];

const extension = path.join(repository, "editors", "vscode");
const dist = path.join(extension, "dist");
const { values } = parseArgs({ options: { binary: { type: "string" }, out: { type: "string" } } });
const caller = process.env.INIT_CWD ?? process.cwd();
const binary = values.binary ? path.resolve(caller, values.binary) : buildServer();

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
const bundled = [
  ...(await bundle({
    entryPoints: ["src/extension.ts", "src/svgWorker.ts"],
    platform: "node",
    external: ["vscode"],
  })),
  ...(await bundle({
    entryPoints: readdirSync(path.join(extension, "webview"), { recursive: true, encoding: "utf8" })
      .filter((file) => PAGE_FILES.includes(path.basename(file)))
      .map((file) => path.join("webview", file)),
    outbase: "webview",
    loader: { ".html": "copy" },
  })),
];

copyFileSync(binary, path.join(dist, process.platform === "win32" ? "nerode.exe" : "nerode"));
copyFileSync(
  path.join(repository, "grammars", "nerode.tmLanguage.json"),
  path.join(dist, "nerode.tmLanguage.json"),
);
const licences = readdirSync(repository).filter((file) => file.startsWith("LICENSE"));
writeFileSync(
  path.join(extension, "LICENSE.txt"),
  licences.map((file) => readFileSync(path.join(repository, file), "utf8")).join("\n\n"),
);
writeFileSync(path.join(extension, "THIRD-PARTY-NOTICES.txt"), notices(extension, bundled));

await createVSIX({
  cwd: extension,
  packagePath: values.out ? path.resolve(caller, values.out) : path.join(extension, "nerode.vsix"),
  target: `${process.platform}-${process.arch}`,
  dependencies: false,
  allowMissingRepository: true,
});

/**
 * @param {import("esbuild").BuildOptions} options
 * @returns {Promise<string[]>} the files that went into the bundles
 */
async function bundle(options) {
  const { metafile } = await build({
    ...options,
    absWorkingDir: extension,
    outdir: dist,
    target: "es2023",
    bundle: true,
    minify: true,
    metafile: true,
    // Graphviz asks where its script is only to find WebAssembly that it already holds.
    define: { "import.meta.url": '""' },
  });
  return Object.keys(metafile.inputs);
}
