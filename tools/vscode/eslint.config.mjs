// For all of the project's JavaScript. Its paths start at the top folder.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["tools/vscode/*.js"], languageOptions: { sourceType: "commonjs" } },
  {
    files: ["tools/reports/site/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
];
