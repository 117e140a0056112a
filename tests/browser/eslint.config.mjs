import js from "@eslint/js";

// The theme's files share one scope, and tsc checks the names in it.
export default [js.configs.recommended, { rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] } }, { files: ["**/script/*.js"], languageOptions: { sourceType: "script" } }];
