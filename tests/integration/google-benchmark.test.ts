import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { toFailure } from '../../engine/errors.ts';
import { countersOf } from '../../engine/measure/counters.ts';
import { runProgram } from '../../engine/run/run.ts';
import { DEFAULT_BUILD } from '../../engine/source/project.ts';
import { TARGETS } from '../../engine/target.ts';
import { buildFor, closeTools, programProject, programText } from '../support/programs.ts';

afterAll(closeTools);

const projectOf = (text) => ({ files: [{ name: 'a.cpp', text }], build: DEFAULT_BUILD });
const IDLE = `#include <benchmark/benchmark.h>
  void idle(benchmark::State& state) { for (auto _ : state) benchmark::ClobberMemory(); }
  BENCHMARK(idle);\n`;

async function run(target, project, options = {}) {
  const seen = { output: '', notices: [] };
  try {
    const { launch } = await buildFor(target, project);
    await runProgram(launch, {
      onOutput: (text) => {
        seen.output += text;
      },
      onWarning: ({ kind, message }) => kind === 'ignored' && seen.notices.push(message),
      onResults: (results) => {
        seen.results = results;
      },
      ...options,
    });
  } catch (error) {
    seen.failure = toFailure(error);
  }
  return seen;
}

const outcomes = ({ rows }) =>
  Object.fromEntries(rows.map((row) => [row.point.variant, row.message ?? row.status]));

describe.each(TARGETS)('on %s', (target) => {
  describe("today's API", () => {
    let seen = {};
    beforeAll(async () => {
      seen = await run(target, programProject('api-today.cpp'));
    });

    test('Initialize removes its flags, and each filter selects its rows', () => {
      expect(seen.failure).toBeUndefined();
      const columns = ['Column<std::int16_t>/width', 'Column<double>/width/1'];
      expect(seen.output.trim().split('\n')).toEqual([
        ...['left 2 mine', '-^(Column|runner) 4', '^(Column|runner) 3', 'absent 0'],
        ...['forgot_n/1', 'forgot_n/2', ...columns, 'scoped', 'runner', 'moved', 'all 7'],
      ]);
      expect(seen.results.rows.map(({ point }) => point.name)).toEqual([
        ...['forgot_n/1', 'forgot_n/2', 'scoped', 'moved'],
        ...[...columns, 'runner'],
      ]);
    });

    test('flags set the iterations, the unit and the context', () => {
      expect(seen.results.context).toEqual({ a: '1', b: '2' });
      expect(seen.results.rows[2]).toMatchObject({
        point: { unit: 'us' },
        typical: { iterations: 7, pauses: 7 },
      });
    });

    test('fixture templates, thread runners and move-only lambdas get their own state', () => {
      const counted = seen.results.rows.flatMap((row) =>
        [...countersOf(row)].map(([name, { value }]) => `${name} ${value}`),
      );
      expect(counted).toEqual(['held 5', 'width 2', 'width 8', 'ours 1']);
    });

    test('what has no effect is named', () => {
      const named = [
        /RegisterProfilerManager/,
        /--benchmark_color/,
        /"absent"/,
        /forgot_n.*SetComplexityN/,
      ];
      expect(seen.notices).toEqual(named.map((name) => expect.stringMatching(name)));
    });
  });

  test("a row's fault costs only that row, and fails the run", async () => {
    const { results, output, failure } = await run(target, programProject('row-faults.cpp'));
    const isWasm = target === 'wasm';
    expect(outcomes(results)).toEqual({
      first: 'measured',
      second: 'measured',
      throws: 'Uncaught std::runtime_error: no luck',
      asserts: expect.stringMatching(/Assertion failed|called abort/),
      overflows: expect.stringMatching(/stack overflow/i),
      exits: expect.stringMatching(/ended the program/),
      pauses_twice: expect.stringMatching(/PauseTiming/),
      lacks_argument: expect.stringMatching(/state.range\(0\)/),
      aborts_late: expect.stringMatching(/called abort/),
      third: 'measured',
      ...(isWasm ? { crowd: expect.stringMatching(/more than 64 threads/) } : {}),
    });
    expect(
      results.comparisons.map(({ baseline, variant }) => [baseline.variant, variant.variant]),
    ).toEqual([['second', 'third']]);
    expect(output.match(/^(before|after)$/gm)).toEqual(['before', 'after']);
    expect(failure).toMatchObject({ kind: 'crash', message: expect.stringMatching(/^throws/) });
    const line = programText('row-faults.cpp').split('assert(')[0].split('\n').length;
    expect(failure.diagnostics[1].line).toBe(isWasm ? line : undefined);
  });

  test('a custom reporter is refused by name, on its line', async () => {
    const { failure } = await run(
      target,
      projectOf(`${IDLE}struct Mine : benchmark::ConsoleReporter {};`),
    );
    expect(failure).toMatchObject({
      line: 4,
      message: expect.stringMatching(/not support.*ConsoleReporter/),
    });
  });
});

describe('an endless row', () => {
  const project = projectOf(`#include <benchmark/benchmark.h>
    void spin(benchmark::State& state) {
      for (auto _ : state) while (state.range(0) == 1) benchmark::ClobberMemory();
    }
    BENCHMARK(spin)->DenseRange(0, 2);`);

  test('times out alone', async () => {
    const { results, failure } = await run('native', project, { checkOnly: 'all', callSeconds: 1 });
    expect(results.rows.map(({ status }) => status)).toEqual(['measured', 'skipped', 'measured']);
    expect(failure.kind).toBe('timeout');
  });

  test('does not outlive Stop', async () => {
    const stop = new AbortController();
    const done = [];
    const onResults = (results) => {
      done.push(results.rows.length);
      setTimeout(() => stop.abort(), 50);
    };
    const { failure } = await run('native', project, {
      checkOnly: 'all',
      signal: stop.signal,
      onResults,
    });
    expect([failure.kind, done]).toEqual(['cancelled', [1]]);
  });
});

test.each([
  ['nothing', /No row matches the filter "nothing".*idle/],
  ['idle(', /"idle\(" is not a regular expression/],
])('the filter %s is refused', async (filter, message) => {
  const main = `int main() { benchmark::RunSpecifiedBenchmarks("${filter}"); }`;
  const { failure } = await run('wasm', projectOf(IDLE + main));
  expect(failure).toEqual({ kind: 'input', message: expect.stringMatching(message) });
});

test.each(TARGETS)('a main that never runs the benchmarks is reported, on %s', async (target) => {
  const { notices, failure } = await run(target, projectOf(`${IDLE}int main() {}`));
  expect(failure).toBeUndefined();
  expect(notices).toEqual([expect.stringMatching(/registered and never run.*main/)]);
});
