import js from "@eslint/js";

// The functions that tree-sitter gives a grammar file.
const dsl = "alias choice field grammar optional prec repeat repeat1 seq token".split(" ");
const globals = Object.fromEntries(dsl.map((name) => [name, "readonly"]));

export default [js.configs.recommended, { languageOptions: { globals } }];
