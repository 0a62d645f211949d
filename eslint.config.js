import js from "@eslint/js";
import globals from "globals";

export default [
	// No parser but V8's reads the calls of its natives.
	{ ignores: ["build*/", "tests/compiler/programs/inlined.js"] },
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
	{
		files: ["examples/**"],
		languageOptions: {
			ecmaVersion: 5,
			sourceType: "script",
			globals: { _: "readonly", assert: "readonly", print: "readonly" },
		},
		// jsrun calls a script's functions by name.
		rules: { "no-unused-vars": ["error", { vars: "local" }] },
	},
];
