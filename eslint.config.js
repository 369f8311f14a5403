const { configs } = require("@eslint/js");
const { files } = require("./tsconfig.json");

// tsc knows the browser's globals, so undefined names are left to it.
module.exports = [{ files, rules: { ...configs.recommended.rules, eqeqeq: "error", "no-undef": "off" } }];
