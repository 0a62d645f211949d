import js from "@eslint/js";
import globals from "globals";

export default [
	{ ignores: ["build*/"] },
	js.configs.recommended,
	{
		rules: {
			eqeqeq: "error",
			"no-eval": "error",
			"no-implied-eval": "error",
			"no-new-func": "error",
			"prefer-const": "error",
		},
	},
	{ files: ["src/viewer/**", "tests/viewer/**"], languageOptions: { globals: globals.browser } },
	{ files: ["tests/**", "bench/**"], languageOptions: { globals: globals.node } },
];
