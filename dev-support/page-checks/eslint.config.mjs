// SPDX-License-Identifier: Apache-2.0
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: {globals: globals.browser},
    rules: {
      'curly': 'error',
      'eqeqeq': 'error',
      'max-len': ['error', 110],
      'no-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      // Other people's text must stay text.
      'no-restricted-properties': ['error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'write'].map((property) => ({property}))],
    },
  },
];
