import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { serverCrates } from "./cargo.mjs";

const LICENCE_FILE = /^(licen[cs]e|copying|copyright|notice|unlicense|thirdpartynotices)/i;
const NOT_SHIPPED = /^(node_modules|tests?|examples|benches)[\\/]/;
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
    ...vizNotices(extension),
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
  // Tables of Unicode, for one, have a licence of their own beside them.
  const texts = readdirSync(folder, { withFileTypes: true, recursive: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)))
    .filter((file) => !NOT_SHIPPED.test(file))
    .sort()
    .map((file) => readFileSync(path.join(folder, file), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

/**
 * Viz.js ships no licence file, so `licences` has its own and one for each source in its build record.
 * A new version of a source fails here until its licence has been looked up, as Graphviz has changed its own.
 *
 * @param {string} extension
 * @returns {string[]}
 */
function vizNotices(extension) {
  const read = (/** @type {string} */ file) => readFileSync(path.join(extension, file), "utf8").trim();
  const sources = read("node_modules/@viz-js/viz/lib/provenance.json").match(/https:[^"]+\.tar\.gz/g);
  if (!sources) throw new Error("the build record of Viz.js names no sources");
  return [
    read("licences/viz-js.txt"),
    ...[...new Set(sources)].map((source) => {
      const name = path.posix.basename(source, ".tar.gz");
      return `${name}, inside Viz.js. Its source code is at\n${source}\n\n${read(`licences/${name}.txt`)}`;
    }),
  ];
}
