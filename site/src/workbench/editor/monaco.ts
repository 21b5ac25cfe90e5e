// Monaco, with only the features that editing one C++ file needs, and the site's colours.
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/contextmenu/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/gotoError/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordOperations/register';
import 'monaco-editor/languages/definitions/cpp/register';
import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import { findFolds } from '../../../../engine/course/folds.ts';
import { cssVariable, onThemeChange } from '../../dom.ts';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

monaco.languages.registerFoldingRangeProvider('cpp', {
  provideFoldingRanges: (model) =>
    findFolds(model.getValue()).map(({ start, end }) => ({ start, end })),
});

function applyTheme(): void {
  const colour = (name: string): string => {
    const value = cssVariable(`--code-${name}`);
    // The style sheet's minifier shortens #ffffff to #fff, which Monaco refuses.
    return value.length === 4 ? value.replace(/\w/g, '$&$&') : value;
  };
  const rule = (token: string, name: string): monaco.editor.ITokenThemeRule => ({
    token,
    foreground: colour(name),
  });
  monaco.editor.defineTheme('hotloop', {
    base: document.documentElement.dataset.theme === 'light' ? 'vs' : 'vs-dark',
    inherit: false,
    rules: [
      rule('', 'text'),
      rule('keyword', 'keyword'),
      rule('number', 'literal'),
      rule('string', 'literal'),
      rule('keyword.directive.include.begin', 'literal'),
      rule('keyword.directive.include.end', 'literal'),
      rule('comment', 'comment'),
    ],
    colors: {
      'editor.background': colour('background'),
      'editor.foreground': colour('text'),
      'editor.foldBackground': colour('highlight'),
      'editor.lineHighlightBorder': colour('highlight'),
      'editorLineNumber.foreground': colour('gutter'),
      'editorLineNumber.activeForeground': colour('text'),
      'editorCursor.foreground': colour('keyword'),
      ...Object.fromEntries(
        [1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, colour('text')]),
      ),
    },
  });
  monaco.editor.setTheme('hotloop');
}

applyTheme();
onThemeChange(applyTheme);
// Monaco measures its font once, and would misplace the cursor if that was before it had arrived.
document.fonts.addEventListener('loadingdone', () => monaco.editor.remeasureFonts());

export { monaco };
