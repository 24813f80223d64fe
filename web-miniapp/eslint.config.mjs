import vue from 'eslint-plugin-vue'
import ts from 'typescript-eslint'

export default ts.config(
  { ignores: ['dist', 'build', 'test-results', 'src/api/schema.d.ts', 'eslint.config.mjs'] },
  ts.configs.recommendedTypeChecked,
  vue.configs['flat/recommended'],
  {
    languageOptions: {
      parserOptions: { parser: ts.parser, projectService: true, extraFileExtensions: ['.vue'] },
    },
    rules: {
      ...Object.fromEntries(Object.keys(vue.configs['no-layout-rules'].rules).map((rule) => [rule, 'off'])),
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      // Optional props are typed as possibly undefined, which says the same.
      'vue/require-default-prop': 'off',
    },
  },
  // A page is named by its route.
  { files: ['src/pages/*.vue'], rules: { 'vue/multi-word-component-names': 'off' } },
)
