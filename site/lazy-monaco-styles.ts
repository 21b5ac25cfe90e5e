import { dirname, resolve } from 'node:path';
import type { Plugin } from 'vite';

const PREFIX = '\0monaco-style:';
const SUFFIX = '.js';

/**
 * Astro links every style sheet that a page's scripts might ever import, so each lesson would wait
 * for Monaco's. This turns them into modules, which arrive with the editor itself.
 */
export function lazyMonacoStyles(): Plugin {
  return {
    name: 'lazy-monaco-styles',
    apply: 'build',
    enforce: 'pre',
    resolveId(source, importer) {
      if (!source.endsWith('.css') || !importer?.includes('/monaco-editor/')) return undefined;
      return PREFIX + resolve(dirname(importer), source) + SUFFIX;
    },
    load(id) {
      if (!id.startsWith(PREFIX)) return undefined;
      const sheet = JSON.stringify(`${id.slice(PREFIX.length, -SUFFIX.length)}?inline`);
      return `import textContent from ${sheet};
        document.head.append(Object.assign(document.createElement('style'), { textContent }));`;
    },
  };
}
