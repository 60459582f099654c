import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "site/", "fuzz/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  // A test runs in Node, and hands functions to the browser.
  { files: ["tests/**", "scripts/**"], languageOptions: { globals: globals.node } },
];
