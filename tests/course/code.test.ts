// Generated code does not vary from run to run, so these claims can be tests.
import { afterAll, expect, test } from 'vitest';
import { judgeCode } from '../../engine/course/code-judge.ts';
import { restoreListing, storeListing } from '../../engine/course/listings.ts';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { listCode, listWasm } from '../../toolchain/programs/listing.ts';
import { WasmTools } from '../../toolchain/wasm/tools.ts';

const course = new Course(ROOT);
const tools = await WasmTools.ensure();
afterAll(() => tools.close());

const cases = course
  .labs()
  .flatMap((lab) =>
    (lab.manifest.code.length > 0 ? lab.manifest.targets : []).map((target) => [
      lab.id,
      target,
      lab,
    ]),
  );

test.for(cases)('%s compiles for %s as its lesson says', async ([id, target, lab], { skip }) => {
  const recorded = (await course.currentListings(id))[target];
  const failures = judgeCode(lab.manifest.code, recorded).filter(
    ({ status }) => status === 'fails',
  );
  expect(failures.map(({ claim, evidence }) => `${claim.id}: ${evidence}`)).toEqual([]);

  const now = await (target === 'wasm'
    ? listWasm(lab.project, tools)
    : listCode(lab.project, target));
  if (now.madeBy !== recorded.madeBy || now.set !== recorded.set) {
    expect(target).toBe('native');
    skip(`It was recorded with ${recorded.madeBy}.`);
  }
  expect(restoreListing(await storeListing(lab, now, now.madeBy), lab)).toEqual(recorded);
});
