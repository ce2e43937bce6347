import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { serverCrates } from "./cargo.mjs";

const LICENCE_FILE = /^(licen[cs]e|copying|copyright|notice|unlicense|thirdpartynotices)/i;
const RULE = `\n\n${"=".repeat(80)}\n\n`;

/** @typedef {{ name: string, version: string, license: string }} Manifest */

/**
 * The notices of everything that the .vsix holds and we did not write.
 *
 * @param {string} extension the extension's folder
 * @param {string[]} bundled the files that went into its bundles
 * @returns {string}
 */
export function notices(extension, bundled) {
  const packages = new Set(bundled.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [
    "The Nerode extension and its server contain the following software.",
    graphvizNotice(path.join(extension, "node_modules/@viz-js/viz")),
    ...[...packages].sort().map((name) => {
      const folder = path.join(extension, name);
      return notice(JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8")), folder);
    }),
    ...serverCrates().map((crate) => notice(crate, path.dirname(crate.manifest_path))),
  ].join(RULE);
}

/**
 * @param {Manifest} manifest
 * @param {string} folder
 * @returns {string}
 */
function notice({ name, version, license }, folder) {
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => readFileSync(path.join(folder, entry.name), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

/**
 * Viz.js ships no licence file. It states its copyright in a banner, and its sources in a build record.
 *
 * @param {string} folder
 * @returns {string}
 */
function graphvizNotice(folder) {
  const banner = /^\/\*!([^]*?)\*\//.exec(readFileSync(path.join(folder, "dist/viz.js"), "utf8"))?.[1] ?? "";
  const sources =
    readFileSync(path.join(folder, "lib/provenance.json"), "utf8").match(/https:[^"]+\.tar\.gz/g) ?? [];
  return [
    banner.trim(),
    "Viz.js and Expat are under the MIT License, whose terms are in LICENSE.txt, and Graphviz is under the",
    "Eclipse Public License. The source code of Expat and Graphviz, with their licences and copyright notices:",
    ...sources,
  ].join("\n");
}
