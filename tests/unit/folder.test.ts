import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '../../engine/limits.ts';
import { withScratch } from '../../engine/node/scratch.ts';
import { writeFiles } from '../../toolchain/native/build.ts';
import { findSubject } from '../../toolchain/programs/subject.ts';

const MAIN = 'int main() {}';
const names = (files = []) => files.map(({ name }) => name);

function inFolder(texts, use) {
  return withScratch(async (folder) => {
    await writeFiles(
      folder,
      Object.entries(texts).map(([name, text]) => ({ name, text })),
    );
    return use(folder);
  });
}

test.each([
  [{ 'bench.cpp': 'BENCHMARK_MAIN();', 'main.cpp': MAIN, 'work.C': '' }, ['bench.cpp', 'work.C']],
  [{ 'a.cc': 'BENCHMARK(a);', 'b.cc': 'BENCHMARK(b);', 'test.cc': MAIN }, ['a.cc', 'b.cc']],
  [{ 'a.cpp': MAIN, 'b.cpp': '// int main() {}', 'inputs/c.cpp': MAIN }, ['a.cpp', 'b.cpp']],
  [
    { 'bench/a.cpp': 'BENCHMARK(a);', 'src/b.cpp': '', 't/c.cpp': MAIN },
    ['bench/a.cpp', 'src/b.cpp'],
  ],
  [{ 'a.cpp': MAIN, 'build/b.cpp': '', '.git/c.cpp': '' }, ['a.cpp']],
  [{ 'a.cpp': '#include "z.cpp"\nint main() {}', 'z.cpp': MAIN }, ['a.cpp', 'z.cpp']],
])('the program of %j is %j', (texts, expected) =>
  inFolder(texts, (folder) => expect(names(findSubject([folder]).project.files)).toEqual(expected)),
);

test.each([
  [{ 'a.C': 'BENCHMARK_MAIN();', 'b.C': 'BENCHMARK_MAIN();' }, 'several programs: a.C, b.C.'],
  [{ 'a.cpp': MAIN, 'b.cpp': MAIN }, 'several programs: a.cpp, b.cpp.'],
  [{ 'a.cpp': '' }, 'no main() and no benchmark'],
  [{ 'notes.txt': '' }, 'no C++ source file'],
])('the folder %j is refused', (texts, message) =>
  inFolder(texts, (folder) => expect(() => findSubject([folder])).toThrow(message)),
);

test('data past the limit is refused if it was named, and otherwise left out with a word', () =>
  inFolder({ 'a.cpp': MAIN, 'huge.bin': '', '.secret': '' }, (folder) => {
    const [source, huge] = [join(folder, 'a.cpp'), join(folder, 'huge.bin')];
    truncateSync(huge, LIMITS.dataBytes + 1);
    expect(() => findSubject([source, huge])).toThrow('past the limit');
    expect(findSubject([source, huge], { native: true }).project.data).toBeUndefined();
    const { project, notes } = findSubject([folder]);
    expect(names(project.data)).toEqual(['a.cpp']);
    expect(notes).toEqual([expect.stringContaining('cannot read huge.bin')]);
  }));
