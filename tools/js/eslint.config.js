// Run by the script "check", from the project's root.
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: {globals: globals.browser},
    rules: {'eqeqeq': 'error', 'prefer-const': 'error', 'no-var': 'error', 'no-unused-vars': ['error', {argsIgnorePattern: '^_'}]},
  },
  {files: ['cmd/site/files/{load,worker,offline}.js'], languageOptions: {globals: {Go: 'readonly', answer: 'readonly', build: 'readonly'}}},
];
