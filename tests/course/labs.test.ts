import { afterAll, describe, expect, test } from 'vitest';
import { findFolds } from '../../engine/course/folds.ts';
import { compareGroup, groupPoints } from '../../engine/measure/compare.ts';
import { CHECK_COUNTER, rawCounter } from '../../engine/measure/counters.ts';
import { CHECK_ITERATIONS } from '../../engine/measure/group.ts';
import { Series } from '../../engine/measure/series.ts';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { buildFor, closeTools, sampleAll } from '../support/programs.ts';

afterAll(closeTools);

const isNamed = (point, { variant, args, threads }) =>
  point.variant === variant && point.threads === threads && `${point.args}` === `${args}`;

/** Calls every point of the first group, which is the smallest size, once. */
async function checkOn(target, { project, manifest }) {
  const { launch, diagnostics } = await buildFor(target, project);
  let points = [];
  const samples = await sampleAll(launch, CHECK_ITERATIONS, (all) => {
    points = all;
    return groupPoints(all, manifest)[0];
  });
  const rows = [...samples.values()].map((sample) => {
    const series = new Series(sample.point, 1, rawCounter(sample, CHECK_COUNTER), 1);
    series.add(0, sample);
    return series.toRow(0);
  });
  return { diagnostics, points, rows };
}

describe.each(new Course(ROOT).labs())('$id', (lab) => {
  const { manifest } = lab;

  test('builds cleanly, and gives one answer in every variant and on every target', async () => {
    const runs = await Promise.all(manifest.targets.map((target) => checkOn(target, lab)));
    for (const { diagnostics, points, rows } of runs) {
      expect(diagnostics).toEqual([]);
      const named = manifest.claims.flatMap(({ baseline, variant }) => [baseline, variant]);
      expect(named.filter((one) => !points.some((point) => isNamed(point, one)))).toEqual([]);
      if ('unchecked' in manifest.answers) continue;

      expect(rows.filter(({ check }) => check === undefined)).toEqual([]);
      expect(compareGroup(rows, manifest).filter(({ answer }) => answer !== 'agrees')).toEqual([]);
      for (const [index, { check }] of rows.entries()) {
        const first = runs[0].rows[index].check;
        const allowed = manifest.answers.tolerance * Math.abs(first);
        expect(Math.abs(check - first)).toBeLessThanOrEqual(allowed);
      }
    }
  });

  test('shows no more than 40 lines before anything is unfolded', () => {
    const { text } = lab.project.files[0];
    const folded = findFolds(text).reduce((sum, { start, end }) => sum + end - start, 0);
    expect(text.trimEnd().split('\n').length - folded).toBeLessThanOrEqual(40);
  });
});
