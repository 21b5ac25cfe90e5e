// The process that grades for a classroom. Its parent is the server, or `hotloop grader`.
import { hostname } from 'node:os';
import { unpack } from '../../classroom/work/challenges.ts';
import { messageOf } from '../../engine/errors.ts';
import { inconclusive } from '../../engine/grade/grade.ts';
import { describeComputer } from '../../engine/node/computer.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { withLock } from '../../toolchain/bootstrap/lock.ts';
import { WasmTools } from '../../toolchain/wasm/tools.ts';
import { withGrader } from '../open.ts';
import { findSandbox } from '../sanitizer-stage.ts';
import { type Machine, type Order, type Outcome, SANITIZERS } from './protocol.ts';

export interface ChildSettings {
  name?: string;
  /** A folder that submissions must not see, besides Hotloop's own. */
  secret?: string;
  sanitizers?: boolean;
}

const { name, secret = ROOT, sanitizers }: ChildSettings = JSON.parse(process.argv[2] ?? '{}');

async function describeSelf(): Promise<Machine> {
  const { cpu, architecture, system, num_cpus } = describeComputer();
  const sandbox =
    sanitizers === false
      ? { message: 'It was started with --no-sanitizers.' }
      : findSandbox(secret);
  return {
    name: name ?? hostname(),
    cpu,
    architecture,
    system,
    cores: num_cpus,
    engine: `Node ${process.versions.node}`,
    toolchain: (await WasmTools.ensure()).toolchain.id,
    ...('compiler' in sandbox
      ? { compiler: sandbox.compiler.version, stages: [SANITIZERS] }
      : {
          stages: [],
          lacks: sandbox.message.replace(/^.*skipped: (.*?\.) An overread.*$/, 'Here $1'),
        }),
  };
}

async function fulfil({ challenge: packed, stages, source }: Order): Promise<Outcome> {
  const machine = await describeSelf();
  const missing = stages.find((stage) => !machine.stages.includes(stage));
  if (missing)
    return { declined: `It lacks the stage “${missing}”. ${machine.lacks ?? ''}`.trim() };
  const challenge = unpack(packed);
  const { cores } = challenge.manifest;
  if (cores > machine.cores)
    return { declined: `That takes ${cores} cores, and it has ${machine.cores}.` };
  const options = { sanitizers: stages.includes(SANITIZERS) };
  const grade = await withGrader({ challenge, folder: secret }, options, (one) =>
    one.grade(source),
  );
  const isIncomplete = options.sanitizers && grade.sanitizers?.status === 'skipped';
  return isIncomplete ? { declined: grade.sanitizers?.message ?? '' } : { grade };
}

// Exiting, unlike being killed, ends the programs that are being timed.
for (const event of ['disconnect', 'SIGTERM']) process.on(event, () => process.exit());
process.on('message', async (order: Order) => {
  // Two graders on one machine would spoil each other's timings.
  const outcome = await withLock('grading', () => fulfil(order)).catch((error: unknown) => ({
    grade: inconclusive(`The fault is in the grader or the challenge. ${messageOf(error)}`),
  }));
  process.send?.(outcome);
});
process.send?.(await describeSelf());
