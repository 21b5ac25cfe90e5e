import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HotloopError } from '../engine/errors.ts';
import { HARNESS, ROOT } from '../engine/node/paths.ts';
import { findProgram } from '../toolchain/bootstrap/programs.mjs';
import { listFiles } from '../toolchain/files.ts';
import { install } from '../toolchain/install.ts';
import { findNativeCompiler } from '../toolchain/native/compiler.ts';
import { outputOf } from '../toolchain/run.ts';
import { SITE, siteEnvironment } from '../toolchain/site/pages.ts';
import { WasmTools } from '../toolchain/wasm/tools.ts';
import { importProblems, LAYERED_FOLDERS } from './import-rules.ts';
import { check, packageScript } from './tools.ts';

/** Versions disagree about details, so everyone uses the same one. */
const CLANG_FORMAT_MAJOR = 21;

async function ensureClangFormat(): Promise<string> {
  const own = findProgram([`clang-format-${CLANG_FORMAT_MAJOR}`, 'clang-format']);
  if (own && outputOf(own, ['--version']).includes(`version ${CLANG_FORMAT_MAJOR}.`)) return own;
  const folders = await install({
    title: `clang-format ${CLANG_FORMAT_MAJOR}`,
    conda: [`clang-format=${CLANG_FORMAT_MAJOR}`],
    byHand: `  pipx install "clang-format==${CLANG_FORMAT_MAJOR}.*"`,
  });
  const installed = findProgram(['clang-format'], folders);
  if (!installed) throw new HotloopError('setup', `clang-format is missing from ${folders[0]}.`);
  return installed;
}

const cppFiles = (): string[] =>
  listFiles(ROOT, [
    '{wasm-kernels,lessons,exercises,grader,toolchain,site/src,tests,bench}/**/*.{cpp,h}',
  ]);
const node = (name: string, command: string, ...args: string[]): string[] => [
  process.execPath,
  packageScript(name, command),
  ...args,
];

export async function format(): Promise<void> {
  await check('Biome', node('@biomejs/biome', 'biome', 'check', '--write'));
  await check('clang-format', [await ensureClangFormat(), '-i', ...cppFiles()]);
}

function checkImports(): void {
  const patterns = LAYERED_FOLDERS.map((folder) => `${folder}/**/*.{ts,mjs,astro}`);
  const sources = listFiles(ROOT, patterns, ['site/{dist,node_modules}']).map((name) => ({
    name,
    text: readFileSync(join(ROOT, name), 'utf8'),
  }));
  const problems = importProblems(sources);
  console.log(['\n== Imports', ...problems].join('\n'));
  if (problems.length > 0) process.exitCode = 1;
}

export async function lint(): Promise<void> {
  checkImports();
  await check('Biome', node('@biomejs/biome', 'biome', 'ci', '--error-on-warnings'));
  await check('clang-format', [await ensureClangFormat(), '--dry-run', '--Werror', ...cppFiles()]);

  // The labs' warnings are checked on both targets by `npm run test:course`.
  const warnings = [
    '-std=c++20',
    '-fsyntax-only',
    '-Wall',
    '-Wextra',
    '-Werror',
    '-Iinclude',
    '-Ilab',
  ];
  const sources = listFiles(HARNESS, ['{src,native}/*.cpp']);
  const compiler = findNativeCompiler().path;
  await check('C++ warnings', [compiler, ...warnings, ...sources], { cwd: HARNESS });

  await check('tsc', node('typescript', 'tsc'));
  await check('tsc, benchmarks', node('typescript', 'tsc', '--project', 'bench'));
  const { toolchain } = await WasmTools.ensure();
  await check(
    'astro check',
    node('astro', 'astro', 'check', '--minimumFailingSeverity', 'warning'),
    {
      cwd: SITE,
      env: siteEnvironment(toolchain, '/'),
    },
  );
}
