// The overload labs are models. Each must give the same figures on both targets, and agree with
// queueing theory wherever that has a formula. Times here are in milliseconds.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { countersOf } from '../../engine/measure/counters.ts';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { judgeClaims } from '../../engine/report/claims.ts';
import { runProgram } from '../../engine/run/run.ts';
import { TARGETS } from '../../engine/target.ts';
import { buildFor, closeTools } from '../support/programs.ts';

const course = new Course(ROOT);
const names = course
  .labs()
  .filter(({ id, manifest }) => id.startsWith('ch16/') && manifest.simulation)
  .map(({ id }) => id.slice('ch16/'.length));
const runs = {};

beforeAll(async () => {
  for (const name of names) {
    const { project, manifest } = course.lab(`ch16/${name}`);
    runs[name] = {};
    for (const target of TARGETS) {
      const { launch } = await buildFor(target, project);
      const options = { rules: manifest, callSeconds: 120 };
      runs[name][target] = (await runProgram(launch, options)).results;
    }
  }
}, 600_000);

afterAll(closeTools);

function figuresOf(row) {
  const counters = [...countersOf(row)].map(([name, { value }]) =>
    name.endsWith('_ns') ? [name.slice(0, -3), value / 1e6] : [name, value],
  );
  return { at: row.point.args[0], check: row.check, ...Object.fromEntries(counters) };
}

/** One line of a lab's chart, from left to right. */
function line(name, variant, isWanted = () => true) {
  const rows = runs[name].native.rows.filter(({ point }) => point.variant === variant);
  const wanted = rows.map(figuresOf).filter(({ at }) => isWanted(at));
  expect(wanted.length).toBeGreaterThan(0);
  return wanted;
}

function expectNear(actual, expected, share) {
  expect(Math.abs(actual / expected - 1), `${actual} for ${expected}`).toBeLessThan(share);
}

describe.each(names)('%s', (name) => {
  test('gives exactly the same figures at every point on both targets', () => {
    const [wasm, native] = TARGETS.map((target) => runs[name][target].rows.map(figuresOf));
    expect(wasm).toHaveLength(runs[name].wasm.points.length);
    expect(wasm).toEqual(native);
  });

  test('bears out its claims', () => {
    const { manifest } = course.lab(`ch16/${name}`);
    const judgements = judgeClaims(manifest, runs[name].native, { runner: 'native' });
    expect(judgements.filter(({ status }) => status !== 'holds')).toEqual([]);
  });
});

test('M/M/1 latencies are exponential, with a mean of the service time over the idle share', () => {
  for (const { at, mean, p50, p99 } of line('latency-knee', 'both random')) {
    const expected = 10 / (1 - at / 100);
    expectNear(mean, expected, 0.02);
    expectNear(p50, expected * Math.log(2), 0.02);
    expectNear(p99, expected * Math.log(100), 0.04);
  }
});

test('M/D/1 follows the Pollaczek-Khinchine formula, and D/D/1 has no wait', () => {
  for (const { at, mean } of line('latency-knee', 'random arrivals')) {
    expectNear(mean, 10 + (5 * at) / (100 - at), 0.02);
  }
  for (const { p99 } of line('latency-knee', 'clockwork')) expect(p99).toBe(10);
});

test("the requests seen inside follow Little's law", () => {
  for (const variant of ['clockwork', 'random arrivals', 'both random']) {
    for (const { at: perSecond, mean, inside } of line('latency-knee', variant)) {
      expectNear(inside, (perSecond * mean) / 1000, 0.03);
    }
  }
});

test('an unbounded queue grows by the excess of arrivals over capacity, for 100 seconds', () => {
  for (const { at, queue } of line('goodput-collapse', 'serve all', (at) => at >= 150)) {
    expectNear(queue, 100 * (at - 100), 0.03);
  }
});

test('dropping only late requests leaves the share whose wait is a service short of the limit', () => {
  for (const { at, goodput } of line('goodput-collapse', 'drop late', (at) => at >= 120)) {
    // Waits thin out below the limit by a factor x for each service, where x = e^(load (x - 1)).
    let share = 0;
    for (let i = 0; i < 1000; i++) share = Math.exp((at / 100) * (share - 1));
    expectNear(goodput, 100 * share, 0.05);
  }
});

test('three calls fit one deadline, or a third of it each, as often as their distribution says', () => {
  const [shared] = line('deadline-propagation', 'one deadline');
  expectNear(shared.timely_percent, 100 * (1 - Math.exp(-10) * (1 + 10 + 10 ** 2 / 2)), 0.001);
  for (const { at, timely_percent } of line('deadline-propagation', 'a third each')) {
    const fits = (mean) => 1 - Math.exp(-200 / 3 / mean);
    const one = (at / 100) * fits(200) + (1 - at / 100) * fits(20);
    expectNear(timely_percent, 100 * one ** 3, 0.015);
  }
});

test.each([
  ['no timeout', 20],
  ['idle timeout', (20 + 1) / 2],
  ['deadline', 1],
])("with %s, the slots follow Erlang's loss formula", (variant, slowSeconds) => {
  for (const { at, failed_percent, slots } of line('slow-clients', variant)) {
    const offered = 100 * 0.2 + at * slowSeconds;
    let lost = 1;
    for (let n = 1; n <= 100; n++) lost = (offered * lost) / (n + offered * lost);
    expect(Math.abs(failed_percent - 100 * lost)).toBeLessThan(1.5);
    expectNear(slots, offered * (1 - lost), 0.03);
  }
});

test('in a storm, the backlog grows by the attempts in excess of capacity', () => {
  const storm = line('retry-storm', 'at once', (second) => second >= 12);
  const excess = storm.slice(1).reduce((sum, { attempts }) => sum + 2 * (attempts - 100), 0);
  expectNear(storm.at(-1).p100 - storm[0].p100, 10 * excess, 0.01);
});

test('a retry budget adds no more than its tenth, and the ten retries that it had saved', () => {
  const sent = (variant) =>
    line('retry-storm', variant).reduce((sum, { attempts }) => sum + 2 * attempts, 0);
  expect(sent('budget')).toBeGreaterThan(sent('no retries'));
  expect(sent('budget')).toBeLessThanOrEqual(1.1 * sent('no retries') + 10);
});

test('each limiter keeps its own promise in every second', () => {
  const most = (variant, figure) =>
    Math.max(...line('limiter-shapes', variant).map((second) => second[figure]));
  expect(most('fixed window', 'admitted')).toBe(2 * 80);
  expect(most('token bucket', 'admitted')).toBeLessThanOrEqual(10 + 80);
  expect(most('in-flight cap', 'p100')).toBeLessThanOrEqual(10 * 20);
});
