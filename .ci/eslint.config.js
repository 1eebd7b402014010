// For the React that pbd writes.
import js from "@eslint/js";
import accessibility from "eslint-plugin-jsx-a11y";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/dist"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  accessibility.flatConfigs.recommended,
  // A box that scrolls must take the keyboard's focus, as axe-core demands.
  { rules: { "jsx-a11y/no-noninteractive-tabindex": "off" } },
];
