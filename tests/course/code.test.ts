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

const failuresOf = (lab, listing) =>
  judgeCode(lab.manifest.code, listing)
    .filter(({ status }) => status === 'fails')
    .map(({ claim, evidence }) => `${claim.id}: ${evidence}`);

test.for(cases)('%s compiles for %s as its lesson says', async ([id, target, lab]) => {
  const recorded = (await course.currentListings(id))[target];
  const fresh = await (target === 'wasm'
    ? listWasm(lab.project, tools)
    : listCode(lab.project, target));
  expect([...failuresOf(lab, recorded), ...failuresOf(lab, fresh)]).toEqual([]);

  // Another native compiler writes other code, of which only the claims can be expected to hold.
  if (target === 'wasm' || (fresh.madeBy === recorded.madeBy && fresh.set === recorded.set)) {
    expect(restoreListing(await storeListing(lab, fresh, fresh.madeBy), lab)).toEqual(recorded);
  }
});
