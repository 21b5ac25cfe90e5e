import type { ThemeRegistration } from 'shiki';

const colour = (scope: string[], name: string) => ({
  scope,
  settings: { foreground: `var(--code-${name})` },
});

/** Only the distinctions that Monaco also makes, so that code keeps its look when it is edited. */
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
