// Every figure's style sheet reaches every lesson, so two chapters must not share a class by accident.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../engine/node/paths.ts';
import { listFiles } from '../../toolchain/files.ts';

const FIGURES = ['site/src/figures/*.{astro,css}', 'lessons/ch*/figures/**/*.{astro,css}'];
const styledIn = (file) =>
  readFileSync(join(ROOT, file), 'utf8').match(/(?<=^ *\.)[a-z-]+(?=.*[{,]$)/gm) ?? [];

test.each(listFiles(ROOT, ['lessons/ch*/figures/**/*.css']))(
  '%s styles only its own chapter',
  (sheet) => {
    const own = new Set(styledIn(sheet));
    const others = listFiles(ROOT, FIGURES, [sheet.slice(0, 'lessons/ch00'.length)]);
    expect(own.size).toBeGreaterThan(0);
    expect(others.filter((file) => styledIn(file).some((name) => own.has(name)))).toEqual([]);
  },
);
