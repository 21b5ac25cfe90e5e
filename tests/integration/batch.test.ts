import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../engine/node/paths.ts';
import { withScratch } from '../../engine/node/scratch.ts';
import { hotloop } from '../support/command.ts';
import { COUNTED, counted, solutionText, withAllocations } from '../support/grading.ts';

const PATIENCE = { timeout: 120_000, interval: 50 };
const ARGS = ['grade', COUNTED, 'class', '--no-sanitizers'];

function writeClass(cwd, sources) {
  fs.mkdirSync(join(cwd, 'class'));
  for (const [at, source] of sources.entries())
    fs.writeFileSync(join(cwd, 'class', `${at}.cpp`), source);
}

const processes = () =>
  execFileSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'stat='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, parent, state]) => ({ pid, parent: Number(parent), state: state[0] }));

test.skipIf(process.platform === 'win32')('a killed batch leaves no process, and resumes', () =>
  withScratch(async (cwd) => {
    writeClass(cwd, [withAllocations(15), solutionText('endless')]);
    const child = spawn(process.execPath, [join(ROOT, 'cli/bin/hotloop.mjs'), ...ARGS], { cwd });
    const exited = once(child, 'exit');
    let children = [];
    const isMidway = () => {
      if (!fs.existsSync(join(cwd, 'grades/reports/0.txt'))) return false;
      children = processes().filter(({ parent }) => parent === child.pid);
      return children.some(({ state }) => state === 'T');
    };
    await expect
      .poll(isMidway, PATIENCE)
      .toBe(true)
      .finally(() => child.kill('SIGKILL'));
    await exited;
    const left = () =>
      processes().filter(
        ({ pid, state }) => state !== 'Z' && children.some((one) => one.pid === pid),
      );
    await expect.poll(left, { timeout: 10_000 }).toEqual([]);
    expect(fs.existsSync(join(cwd, 'grades/grades.csv'))).toBe(false);
    expect(fs.readFileSync(join(cwd, 'grades/grades.partial.csv'), 'utf8')).toMatch(/^1,,pending/m);

    fs.writeFileSync(join(cwd, 'class/1.cpp'), withAllocations(15));
    const { json, stderr } = await hotloop([...ARGS, '--json'], { cwd });
    expect(stderr).toMatch('Resuming in grades. Grades kept: 1.');
    expect(json.submissions.map(({ score }) => score)).toEqual([56, 56]);
    expect(fs.readdirSync(join(cwd, 'grades')).sort()).toEqual(['grades.csv', 'reports']);
  }),
);

test('a right solution with a main of its own gets its mark', () =>
  withScratch(async (cwd) => {
    const mains = [
      'int main() {}',
      'auto main(int, char** argv) -> int { return !argv; }',
      '#define ENTRY main\nvoid ENTRY() { __builtin_trap(); }',
    ];
    writeClass(
      cwd,
      mains.map((main) => `${counted.challenge.reference}${main}\n`),
    );
    const { json } = await hotloop([...ARGS, '--json'], { cwd });
    expect(json.submissions.map(({ score }) => score)).toEqual([100, 100, 100]);
  }));

test('one source past the limit is refused, with no mark', () =>
  withScratch(async (cwd) => {
    writeClass(cwd, [' '.repeat(1.2e6)]);
    const { status, json } = await hotloop(['grade', COUNTED, 'class/0.cpp', '--json'], { cwd });
    expect([status, json.error.message]).toEqual([2, expect.stringMatching(/limit of 1 MiB/)]);
  }));
