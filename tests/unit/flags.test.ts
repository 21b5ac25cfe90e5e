import { expect, test } from 'vitest';
import { languageFlags } from '../../engine/compile/flags.ts';
import { cmakeProject } from '../../engine/native/cmake.ts';
import { codeFlags } from '../../engine/native/flags.ts';
import { requireAllowedFlags, wasmFlags, withFlags } from '../../engine/source/flags.ts';
import { DEFAULT_BUILD, includeFolders, projectKey } from '../../engine/source/project.ts';
import { joinWords, splitWords } from '../../engine/source/words.ts';
import { codeFragment, readCode } from '../../site/src/share/links.ts';

const build = (text) => withFlags(DEFAULT_BUILD, splitWords(text));
const project = (text) => ({ files: [{ name: 'a.cpp', text: '' }], build: build(text) });

test('the flags that people type are allowed', () => {
  const usual = `-DN=5 -D M -Dsize=1e6 "-DBITS=(1 << 20)" -DT=std::pair<int,int> -DNAME='"a.txt"' -UX
    -DNDEBUG -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST -ffast-math -fno-exceptions
    -fno-slp-vectorize -funroll-loops -fopenmp -march=native -mavx2 -mfma -msse4.2 -Wall -Werror
    -Wno-unused-variable -Werror=shadow -g -pthread -lbenchmark -O3 --std=c++17`;
  expect(() => requireAllowedFlags(build(usual))).not.toThrow();
});

test.each([
  ...['-Xclang', '-mllvm', '-fplugin=a.so', '-fpass-plugin=a', '-Wl,-T,a', '-Wp,-MD,a', '-Wa,-a=b'],
  ...['@file', 'a.o', '-I/etc', '-include', '-o', '-B.', '-wrapper', '-specs=a', '-fuse-ld=a'],
  ...['-fprofile-use=a', '-fdump-tree-all', '-ftime-trace', '-fmodule-mapper=|a', '-save-temps'],
  ...['-m32', '-fshort-enums', '-fpack-struct', '-D_LIBCPP_ABI_VERSION=1', '-U__wasm__', '-D'],
  ...['-Dputs=system', '-DX=system("a")', '-DX=1;a', '-DF(x)=x', '-DX=1system(2)a', '-DX=$<a>'],
  ...['-DX=1\n-o', '-DX=]]', '-march=../a', '-DHOTLOOP_X', '-std=c++11', ''],
])('the flag %j is refused, and reaches no compiler', (flag) => {
  const refused = { ...project(''), build: { ...DEFAULT_BUILD, flags: [flag] } };
  expect(() => requireAllowedFlags(refused.build)).toThrow('is not allowed');
  expect(codeFlags(refused, { family: 'gcc', processor: 'x86' }, [])).not.toContain(flag);
});

test('a flag that stands for an option sets it', () => {
  expect(build('-O1 -std=gnu++2b -Ofast -g')).toEqual({
    optimisation: 'O3',
    standard: 'c++23',
    simd: true,
    flags: ['-ffast-math'],
  });
});

test('only the flags that the standard headers see need a prelude of their own', () => {
  const plain = languageFlags(DEFAULT_BUILD);
  expect(languageFlags(build('-DN=5 -Wshadow -fno-vectorize -march=native'))).toEqual(plain);
  for (const flag of ['-DNDEBUG', '-ffast-math', '-fno-exceptions', '-D_GNU_SOURCE']) {
    expect(languageFlags(build(flag))).toContain(flag);
  }
});

test('each target gets the flags that mean something there', () => {
  const flagged = project(`-mavx2 -fno-vectorize -DS='"a"'`);
  const native = (processor) => codeFlags(flagged, { family: 'gcc', processor }, []).slice(4);
  expect(wasmFlags(flagged.build).slice(3)).toEqual(['-fno-vectorize', '-DS="a"']);
  expect(native('x86')).toEqual(['-mavx2', '-fno-tree-vectorize', '-DS="a"']);
  expect(native('arm')).toEqual(['-fno-tree-vectorize', '-DS="a"']);
  expect(cmakeProject(flagged, [])[0].text).toContain('[[-fno-tree-vectorize]] [[-DS="a"]]');
});

test('flags are part of the key of a build, and arguments are not', async () => {
  const key = (one) => projectKey(one, 'toolchain');
  expect(await key(project('-DN=1'))).not.toBe(await key(project('-DN=2')));
  expect(await key({ ...project(''), args: ['a'] })).toBe(await key(project('')));
});

test('words survive being shown in a field', () => {
  const words = [
    'a',
    'two words',
    '',
    "it's here",
    '-DS="a b"',
    '"'.repeat(2),
    'ü',
    `'a' "b"`,
    'c:\\d',
  ];
  expect(splitWords(joinWords(words))).toEqual(words);
});

test("a project's headers are found in its folders, and hide none of the system's", () => {
  const text = '#include "a.h"\n#include <lib/b.h>\n#include <time.h>';
  const names = ['headers/a.h', 'third/lib/b.h', 'util/time.h'];
  const files = [{ name: 'src/main.cpp', text }, ...names.map((name) => ({ name, text: '' }))];
  expect(includeFolders({ files })).toEqual(['headers', 'third']);
});

test('a link holds flags, arguments and small data files, and names the large ones', async () => {
  const small = { name: 'small.bin', bytes: new Uint8Array([0, 255, 10]) };
  const large = { name: 'large.bin', bytes: new Uint8Array(70_000) };
  const shared = { ...project('-DN=5'), args: ['a b'], dataNames: [large.name, small.name] };
  const fragment = await codeFragment({ ...shared, data: [large, small] });
  expect(await readCode(fragment.slice('#code='.length))).toEqual({ ...shared, data: [small] });
});
