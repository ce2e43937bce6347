// Prints the edge labels that Mermaid shows for a flowchart, and the states with a double circle.
// NODE_PATH names the folder that holds mermaid and jsdom.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const require = createRequire(import.meta.url);
const { window } = new (require("jsdom").JSDOM)("", { pretendToBeVisual: true });
const { document, CSSStyleSheet } = window;
Object.assign(globalThis, { window, document, CSSStyleSheet });
// jsdom measures nothing, and sizes do not matter here.
window.SVGElement.prototype.getBBox = () => ({ x: 0, y: 0, width: 40, height: 20 });
const { default: mermaid } = await import(pathToFileURL(require.resolve("mermaid")));

const { svg } = await mermaid.render("picture", readFileSync(process.argv[2], "utf8"));
document.body.innerHTML = svg;
const all = (selector) => [...document.querySelectorAll(selector)];
const labels = all("g.edgeLabel").map((label) => label.textContent).filter(Boolean);
const circles = all("g.node").map((node) => node.querySelectorAll("circle").length);
console.log(JSON.stringify({ labels, accepting: circles.filter((count) => count === 2).length }));
