// The table behind tests/programs/intrinsics/differential.cpp: how to call each x86 intrinsic.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HARNESS } from '../../engine/node/paths.ts';

const RECIPROCAL = (name) =>
  `check_reciprocal(${name}(a), decltype(${name}(a))(a), ${/sqrt/.test(name) ? 2 : 1}, ` +
  `${/ss$/.test(name) ? 1 : /256/.test(name) ? 8 : 4})`;

/** The mask of the immediates that a compiler accepts as a lane's number. */
function laneMask(name) {
  const bits = /128/.test(name) ? 128 : Number(name.match(/epi(\d+)/)?.[1] ?? 32);
  return (/^_mm256/.test(name) ? 256 : 128) / bits - 1;
}

function everyLane(name) {
  const type = name.split('_').at(-1);
  const bits = { ps: 32, pd: 64 }[type] ?? Number(type.match(/\d+/)[0]);
  const cast = { ps: 'float', pd: 'double' }[type] ?? '';
  const length = (/256/.test(name) ? 256 : 128) / bits;
  return Array.from({ length }, (_, lane) => `${cast}(n + ${lane})`).join(', ');
}

const indices = (name) => `index${name.match(/i(\d+)gather/)[1]}`;

/**
 * The first pattern that matches a name, less its prefix, gives the arguments. `k` stands for each
 * of several immediates. Null marks an intrinsic whose result is unspecified, or that has none.
 */
const ARGUMENTS = [
  [/undefined|cast\w+128_\w+256|fence|pause|prefetch|clflush|zero(upper|all)|empty|csr/, null],
  // GCC 12 lacks these on x86-64.
  [/^(tzcnt_\d\d|mulx_u32)$/, null],
  [/^setzero/, ''],
  [/^setr?_(epi64|m128.?)$/, 'a, b'],
  [/^setr?_(epi\w+|ps|pd)$/, everyLane],
  [/^mask_i..gather/, (name) => `a, aligned, ${indices(name)}, b, 4`],
  [/gather/, (name) => `aligned, ${indices(name)}, 8`],
  [/^maskload/, 'unaligned, a'],
  [/^maskstore/, 'unaligned, a, b'],
  [/^maskmoveu/, 'a, b, unaligned'],
  [/^loadu2/, 'aligned, unaligned'],
  [/^storeu2/, 'aligned, unaligned, a'],
  [/^load[hl]_p/, 'a, aligned'],
  [/^(loadu|lddqu)/, 'unaligned'],
  [/^(load|stream_load|broadcast_)/, 'aligned'],
  [/^storeu/, 'unaligned, a'],
  [/^(store|stream)/, 'aligned, a'],
  [/^cmpestr/, 'a, n, b, int(index32) * 3, k & 127'],
  [/^cmpistr/, 'a, b, k & 127'],
  [/^cmp_/, 'a, b, k & 31'],
  [/^(round_p|cvtps_ph|cvtss_sh)/, 'a, k & 7'],
  [/^round_s/, 'a, b, k & 7'],
  [/^extract/, (name) => `a, k & ${laneMask(name)}`],
  [/^insert_ps/, 'a, b, k'],
  [/^insert/, (name) => `a, b, k & ${laneMask(name)}`],
  [/^(blend|shuffle)_pd/, (name) => `a, b, k & ${/256/.test(name) ? 15 : 3}`],
  [/^permute_pd/, (name) => `a, k & ${/256/.test(name) ? 15 : 3}`],
  [/^blend_(ps|epi32)/, (name) => `a, b, k & ${/256/.test(name) ? 255 : 15}`],
  [/^(blend_|shuffle_ps|alignr|dp_|mpsadbw|permute2|clmul)/, 'a, b, k'],
  [/^(shuffle(lo|hi)?_epi(16|32)|permute_|permute4|b?s[lr]li_(si|epi128))/, 'a, k'],
  [/^(s[lr][la]i_|l?rot|ro[lr][bwdq])/, 'a, n'],
  [/^(blendv|fn?m(add|sub))/, 'a, b, c'],
  [/^(addcarry|subborrow)/, 'n % 3, a, b, aligned'],
  [/^mulx/, 'a, b, aligned'],
  [/^bextr/, (name) => (/^__/.test(name) ? 'a, b' : 'a, n, b')],
  [/^(bs[fr][dq]|bit_scan)/, '(unsigned(a) | 256)'],
  [/^((sqrt|floor|ceil)_sd|(floor|ceil)_ss|cvtsi\d+x?_s[sd]|cvt_si2ss|cvts[sd]_s[sd])$/, 'a, b'],
  [/^(cvt|cast|zext|set|abs|sqrt|floor|ceil|broadcast|movemask|move\w*dup|move_epi64)/, 'a'],
  [/^(move?pi64|minpos|test_all_ones|popcnt|[lt]zcnt|bls|bswap)/, 'a'],
  [/./, 'a, b'],
];

const ARITHMETIC =
  /^(h?add|h?sub|mul|div|sqrt|dp|round|floor|ceil|fn?m|cvt(p[sdh]|s[sd])_)\w*(ps|pd|ss|sd)$/;

function statement(name) {
  const stem = name.replace(/^_+(mm\d*_)?/, '');
  if (/^(rcp|rsqrt)/.test(stem)) return RECIPROCAL(name);
  const [, rule] = ARGUMENTS.find(([pattern]) => pattern.test(stem));
  // GCC has this one only at 256 bits.
  if (rule === null || name === '_mm_setr_epi64x') return undefined;
  const call = `${name}(${typeof rule === 'function' ? rule(name) : rule})`;
  if (/store|maskmove|stream_(?!load)/.test(stem)) return `${call}; mix(memory + 2, 96)`;
  if (/carry|borrow|mulx/.test(stem)) return `exact(${call}); mix(aligned, 8)`;
  // GCC before 15 reads the flags wrongly when a NaN is compared.
  if (/comi/.test(stem)) {
    const type = /ss$/.test(stem) ? 'float' : 'double';
    return `if (!std::isunordered(${type}(a), ${type}(b))) exact(${call})`;
  }
  if (stem === 'cvtsh_ss') return `arithmetic(__m128{${call}})`;
  // GCC and Clang disagree about the types of some results.
  if (/popcnt|[lt]zcnt|bs[fr][dq]|bswap/.test(stem)) return `exact<int>(${call} % 1000003u)`;
  return `${ARITHMETIC.test(stem) ? 'arithmetic' : 'exact'}(${call})`;
}

/** Every intrinsic that our headers define, so that a new one cannot go untested. */
function definedNames() {
  const folder = join(HARNESS, 'wasm', 'include', 'x86');
  const texts = globSync('*.h', { cwd: folder }).map((name) => readFileSync(join(folder, name)));
  const names = texts.join('').match(/\b_(_(?!builtin|v\d|m\d|int128))?[a-z]\w*[a-z\d](?=[(,])/g);
  return [...new Set(names)].sort();
}

/** The text of cases.h. */
export function intrinsicCases(immediates, names = definedNames()) {
  return names
    .flatMap((name) => {
      const code = statement(name);
      if (!code) return [];
      const calls = /\bk\b/.test(code) ? immediates.map((k) => code.replace(/\bk\b/, k)) : [code];
      return `{"${name}", [] { ${calls.join('; ')}; }},\n`;
    })
    .join('');
}
