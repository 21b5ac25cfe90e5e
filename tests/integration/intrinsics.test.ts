import { existsSync, readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { toFailure } from '../../engine/errors.ts';
import { runProgram } from '../../engine/run/run.ts';
import { DEFAULT_BUILD } from '../../engine/source/project.ts';
import { intrinsicCases } from '../support/intrinsic-cases.ts';
import { buildFor, closeTools, programProject, programText } from '../support/programs.ts';

afterAll(closeTools);

const CPU = existsSync('/proc/cpuinfo') ? readFileSync('/proc/cpuinfo', 'utf8') : '';
const HAS_AVX2 = ['avx2', 'fma', 'bmi2', 'adx'].every((flag) => CPU.includes(` ${flag}`));

async function linesOf(target, project) {
  let output = '';
  const { launch } = await buildFor(target, project);
  const onOutput = (text) => {
    output += text;
  };
  await runProgram(launch, { callSeconds: 60, onOutput, onWarning() {}, onResults() {} });
  return output.trimEnd().split('\n');
}

const onBoth = (project) => Promise.all(['wasm', 'native'].map((one) => linesOf(one, project)));

const source = (text, build) => ({
  files: [{ name: 'main.cpp', text }],
  build: { ...DEFAULT_BUILD, ...build },
});

test.runIf(HAS_AVX2)("every x86 intrinsic gives this processor's results", async () => {
  const project = programProject('intrinsics/differential.cpp');
  project.files.push(
    { name: 'inputs.h', text: programText('intrinsics/inputs.h') },
    { name: 'cases.h', text: intrinsicCases([0, 3, 13, 0x1b, 0x38, 0x4e, 0xb1, 0xe4, 0xff]) },
  );
  const [wasm, native] = await onBoth(project);
  expect(native.length).toBeGreaterThan(900);
  expect(native.filter((line, index) => line !== wasm[index])).toEqual([]);
});

const STYLES = [
  'operators 0 65',
  'lanes 2 2199023255552 256',
  'overloads 123',
  'union 15, immediates 15',
  'memory 0 0 3',
  'transposed 0,4,8,12 1,5,9,13 2,6,10,14 3,7,11,15',
  'gather 8 5',
  'supports 1 0',
];

test.each(['wasm', ...(HAS_AVX2 ? ['native'] : [])])(
  'on %s, the vector types behave as GCC and Clang define them',
  async (target) => {
    expect(await linesOf(target, programProject('intrinsics/styles.cpp'))).toEqual(STYLES);
  },
);

test('NEON gives the results that an ARM processor gives', async () => {
  const lines = await linesOf('wasm', programProject('intrinsics/neon.cpp'));
  expect(lines).toEqual(['2952 48 -0x1p-40 0 3 255 2']);
});

// The native library must have std::from_chars for double, which Apple's lacks.
test.runIf(process.platform === 'linux')('from_chars reads numbers as natively', async () => {
  const [wasm, native] = await onBoth(programProject('from-chars.cpp'));
  expect(native.length).toBeGreaterThan(1500);
  expect(wasm).toEqual(native);
});

async function messagesOf(project) {
  const { diagnostics } = await buildFor('wasm', project).catch(toFailure);
  return diagnostics.map(({ message }) => message);
}

test('an intrinsic that is missing or slow gets the true reason', async () => {
  const cases = [
    ['__m512 wide;', /'__m512'.*does not have it.*AVX-512.*--native/],
    ['auto block = _mm_aesenc_si128(a, a);', /does not have it.*AES/],
    ['auto ticks = __rdtsc();', /cannot read the processor's counters/],
    ['void flush() { _mm_setcsr(0x8040); }', /keeps denormals/],
    ['auto sum = std::experimental::native_simd<int>(1) += 1;', /has no operators.*vector_size/],
    ['void clear() { where(a, a); }', /has no operators, reductions/],
    ['auto wrong = _mm_add_epi32(a);', /^no matching function for call to '_mm_add_epi32'$/],
    ['auto bits = _pext_u32(1, 1);', /no instruction for _pext_u32.*many times as long/],
  ];
  const head = '#include <immintrin.h>\n#include <experimental/simd>\n__m128i a;\n';
  const messages = await messagesOf(source(head + cases.map(([code]) => code).join('\n')));
  expect(messages).toEqual(cases.map(([, message]) => expect.stringMatching(message)));
});

test.each([
  ['int n = _mm_popcnt_u32(1);', /Include <immintrin.h>, which declares it\.$/],
  ['#include <arm_sve.h>', /intrinsics are in <immintrin.h> \(up to AVX2\), <arm_neon.h>/],
])('%s is told which header to include', async (text, message) => {
  expect(await messagesOf(source(text))).toEqual([expect.stringMatching(message)]);
});
