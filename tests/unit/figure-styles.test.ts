// Every figure's style sheet reaches every lesson, so two chapters must not share a class by accident.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../engine/node/paths.ts';
import { listFiles } from '../../toolchain/files.ts';

const FIGURES = join(ROOT, 'site', 'src', 'figures');
const styledIn = (file) =>
  readFileSync(join(FIGURES, file), 'utf8').match(/(?<=^ *\.)[a-z-]+(?=.*[{,]$)/gm) ?? [];

test.each(listFiles(FIGURES, ['ch*/**/*.css']))('%s styles only its own chapter', (sheet) => {
  const own = new Set(styledIn(sheet));
  const others = listFiles(FIGURES, ['**/*.{astro,css}'], [sheet.slice(0, 'ch00'.length)]);
  expect(own.size).toBeGreaterThan(0);
  expect(others.filter((file) => styledIn(file).some((name) => own.has(name)))).toEqual([]);
});
