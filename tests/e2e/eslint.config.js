import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // The tests run in Node, and hand functions to the page.
  { languageOptions: { globals: { ...globals.node, ...globals.browser, arena: "readonly" } } },
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
];
