import { createHash } from 'node:crypto';
import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { DEFAULT_BUILD } from '../../engine/source/project.ts';
import { compilerExplorerUrl } from '../../site/src/workbench/compiler/compiler-explorer.ts';

const urlOf = (text) =>
  compilerExplorerUrl({ files: [{ name: 'a.cpp', text }], build: DEFAULT_BUILD }, 'a.cpp');
const sourceIn = (url) =>
  JSON.parse(inflateSync(Buffer.from(url.split('/').at(-1), 'base64url'))).sessions[0].source;
const incompressible = createHash('shake256', { outputLength: 9000 }).digest('hex');

test('every lab has a link that Compiler Explorer accepts, with our headers in it', async () => {
  for (const { id, project } of new Course(ROOT).labs()) {
    const url = await compilerExplorerUrl(project, project.files[0].name);
    expect(url?.length, id).toBeLessThanOrEqual(8192);
    expect(sourceIn(url), id).not.toMatch(/#include ("|<hotloop)/);
  }
});

test('comments go only if the link would be too long with them', async () => {
  const code = 'auto a = R"(\n  // text)";\n';
  expect(sourceIn(await urlOf(`${code}// short`))).toBe(`${code}// short`);
  expect(sourceIn(await urlOf(`${code}// ${incompressible}`)).trim()).toBe(code.trim());
  expect(await urlOf(`int a${incompressible};`)).toBeUndefined();
});
