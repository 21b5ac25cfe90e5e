import { expect, test } from 'vitest';
import { importProblems } from '../../scripts/import-rules.ts';

const problems = (files) =>
  importProblems(Object.entries(files).map(([name, text]) => ({ name, text })));

test('imports that point the right way pass', () => {
  const files = {
    'cli/main.ts': "import { a } from '../grader/a.ts'; await import('./commands/run.ts');",
    'engine/node/a.ts': "import fs from 'node:fs'; import { b } from '../b.ts';",
    'toolchain/site/a.ts': "join(ROOT, 'site')",
    'site/src/lab/a.ts': "import '../workbench/explain/a.ts';",
    'site/src/workbench/explain/a.ts': "import '../editor/a.ts'; import './b.ts';",
  };
  expect(problems(files)).toEqual([]);
});

test.each([
  ['grader/a.ts', "import type { A } from '../classroom/a.ts';", /grader\/ may import only/],
  ['site/src/a.astro', "await import('../../toolchain/a.ts')", /site\/ may import only/],
  ['classroom/a.ts', "fork('cli/grade/child.ts')", /imports cli\/grade\/child.ts/],
  ['classroom/a.ts', "fork(join(ROOT, 'cli', 'child.ts'))", /imports cli\//],
  ['engine/a.ts', "new URL('../site/worker.ts', import.meta.url)", /engine\/ may import only/],
  ['engine/a.ts', "import '@figures/timeline.ts';", /imports site\/src\/figures\/timeline.ts/],
  ['engine/run/a.ts', "import fs from 'node:fs';", /Only engine\/node\//],
  ['toolchain/bootstrap/a.mjs', "import { execa } from 'execa';", /before any package/],
  ['toolchain/bootstrap/a.ts', "import '../cache.ts';", /nothing from the rest/],
  ['site/src/workbench/explain/a.ts', "import '../timeline/a.ts';", /A panel/],
  ['site/src/workbench/a.ts', "import './timeline/a.ts';", /A panel/],
])('%s may not have %s', (name, text, message) => {
  expect(problems({ [name]: text })).toEqual([expect.stringMatching(message)]);
});

test('a cycle between folders is found though no file is in a cycle', () => {
  const files = {
    'engine/a/one.ts': "import '../b/one.ts';",
    'engine/b/two.ts': "import '../one.ts';",
    'engine/two.ts': "import './a/two.ts';",
  };
  expect(problems(files)).toEqual([expect.stringMatching(/cycle.*a\/one.*b\/two.*engine\/two/s)]);
});
