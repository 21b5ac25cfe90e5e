// The entry point of ChildGrader's child process. It sends its parent a description of the machine,
// and then one result for each job. The parent is the server, or `hotloop grader`.
import { hostname } from 'node:os';
import { messageOf } from '../../engine/errors.ts';
import { inconclusive } from '../../engine/grade/grade.ts';
import { describeComputer } from '../../engine/node/computer.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { withLock } from '../../toolchain/bootstrap/lock.ts';
import { WasmTools } from '../../toolchain/wasm/tools.ts';
import { withGrader } from '../open.ts';
import { findSandbox } from '../sanitizer-stage.ts';
import { unpackChallenge } from './packed-challenge.ts';
import {
  type ChildSettings,
  type Job,
  type JobResult,
  type Machine,
  SANITIZERS,
} from './protocol.ts';

const {
  name,
  hiddenFolder = ROOT,
  sanitizers,
}: ChildSettings = JSON.parse(process.argv[2] ?? '{}');

function describeStages(): Pick<Machine, 'compiler' | 'stages' | 'lacks'> {
  if (sanitizers === false) return { stages: [], lacks: 'It was started with --no-sanitizers.' };
  const sandbox = findSandbox(hiddenFolder);
  if ('reason' in sandbox) return { stages: [], lacks: `Here ${sandbox.reason}.` };
  return { compiler: sandbox.compiler.version, stages: [SANITIZERS] };
}

async function describeMachine(): Promise<Machine> {
  const { cpu, architecture, system, num_cpus } = describeComputer();
  return {
    name: name ?? hostname(),
    cpu,
    architecture,
    system,
    cores: num_cpus,
    engine: `Node ${process.versions.node}`,
    toolchain: (await WasmTools.ensure()).toolchain.id,
    ...describeStages(),
  };
}

async function runJob({ challenge: packed, stages, source }: Job): Promise<JobResult> {
  const machine = await describeMachine();
  const missing = stages.find((stage) => !machine.stages.includes(stage));
  if (missing)
    return { declined: `It lacks the stage “${missing}”. ${machine.lacks ?? ''}`.trim() };
  const challenge = unpackChallenge(packed);
  const { cores } = challenge.manifest;
  if (cores > machine.cores)
    return { declined: `That takes ${cores} cores, and it has ${machine.cores}.` };
  const options = { sanitizers: stages.includes(SANITIZERS) };
  const grade = await withGrader({ challenge, folder: hiddenFolder }, options, (grader) =>
    grader.grade(source),
  );
  const isIncomplete = options.sanitizers && grade.sanitizers?.status === 'skipped';
  return isIncomplete ? { declined: grade.sanitizers?.message ?? '' } : { grade };
}

// A normal exit also ends the programs that are being timed, which death by a signal would not.
for (const event of ['disconnect', 'SIGTERM']) process.on(event, () => process.exit());
process.on('message', async (job: Job) => {
  // Two graders on one machine would spoil each other's timings.
  const result = await withLock('grading', () => runJob(job)).catch((error: unknown) => ({
    grade: inconclusive(`The fault is in the grader or the challenge. ${messageOf(error)}`),
  }));
  process.send?.(result);
});
process.send?.(await describeMachine());
