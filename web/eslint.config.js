import javascript from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// Text from the input must stay text.
const parsesHtml = "/^(innerHTML|outerHTML|insertAdjacentHTML|srcdoc)$/";

export default [
  javascript.configs.recommended,
  ...typescript.configs.strict.map((rules) => ({ ...rules, files: ["**/*.ts"] })),
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      complexity: ["error", 20],
      eqeqeq: "error",
      "no-nested-ternary": "error",
      "no-restricted-syntax": ["error", `MemberExpression[property.name=${parsesHtml}]`],
    },
  },
  {
    files: ["**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
];
