import { execFileSync } from "node:child_process";
import path from "node:path";

export const repository = path.resolve(import.meta.dirname, "../../..");

/**
 * @typedef {object} Crate
 * @property {string} name
 * @property {string} version
 * @property {string} license
 * @property {string} manifest_path
 * @property {string | null} source
 */

/** @returns {string} the path of a release build */
export function buildServer() {
  const messages = cargo(
    "build",
    "--release",
    "--package=nerode",
    "--message-format=json-render-diagnostics",
  );
  return messages
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .findLast((message) => message.executable).executable;
}

/** @returns {Crate[]} other people's crates that the server is built from */
export function serverCrates() {
  const tree = cargo("tree", "--package=nerode", "--edges=normal", "--prefix=none", "--format={p}");
  const used = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {{ packages: Crate[] }} */
  const { packages } = JSON.parse(cargo("metadata", "--format-version=1", "--filter-platform=host-tuple"));
  return packages.filter(({ name, version, source }) => source && used.has(`${name} v${version}`));
}

/**
 * @param {string[]} args
 * @returns {string}
 */
function cargo(...args) {
  return execFileSync("cargo", [...args, "--locked"], {
    cwd: repository,
    encoding: "utf8",
    // The package is passed on to others, and holds only permissively licensed code.
    env: { ...process.env, NERODE_SHARED_LIBC: "1" },
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
}
