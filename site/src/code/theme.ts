import type { ThemeRegistration } from 'shiki';

const colour = (scope: string[], name: string) => ({
  scope,
  settings: { foreground: `var(--code-${name})` },
});

/** The theme colours only what Monaco also colours, so code keeps its look in the editor. */
export const codeTheme: ThemeRegistration = {
  name: 'hotloop',
  fg: 'var(--code-text)',
  bg: 'var(--code-background)',
  settings: [
    colour(['keyword', 'storage', 'constant.language'], 'keyword'),
    colour(['keyword.operator', 'storage.modifier.reference', 'storage.modifier.pointer'], 'text'),
    colour(['keyword.operator.sizeof', 'keyword.operator.alignas'], 'keyword'),
    colour(['constant.numeric', 'keyword.other.unit', 'string'], 'literal'),
    colour(['comment'], 'comment'),
  ],
};
