// Finds a challenge by its id or its folder, and opens a grader for it.
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { suggestId } from '../engine/course/suggest.ts';
import { HotloopError } from '../engine/errors.ts';
import type { Challenge } from '../engine/grade/challenge.ts';
import type { SanitizerStage } from '../engine/grade/grade.ts';
import { MANIFEST, readChallenge } from '../engine/node/challenges.ts';
import { Course } from '../engine/node/course.ts';
import { ROOT } from '../engine/node/paths.ts';
import { findNativeCompiler } from '../toolchain/native/compiler.ts';
import { type CompilerOptions, splitFlags } from '../toolchain/native/options.ts';
import { prepareNative, prepareWasm, withWasmTools } from '../toolchain/programs/prepare.ts';
import { Grader } from './grader.ts';
import { findSandbox, skippedStage } from './sanitizer-stage.ts';

export interface Located {
  challenge: Challenge;
  folder: string;
}

export interface GraderOptions extends CompilerOptions {
  native?: boolean;
  /** False with --no-sanitizers. */
  sanitizers?: boolean;
}

export const isChallengeFolder = (path: string): boolean => existsSync(join(path, MANIFEST));

/** A challenge of the course, by its id, or anyone's, by its folder. */
export function findChallenge(name: string): Located {
  const course = new Course(ROOT);
  if (course.challengeIds().includes(name)) {
    return { challenge: course.challenge(name), folder: join(ROOT, course.challengeFolder(name)) };
  }
  if (isChallengeFolder(name)) {
    const folder = resolve(name);
    return { challenge: readChallenge(folder, basename(folder), name), folder };
  }
  const what = `${name} is neither a challenge of the course nor a folder with a ${MANIFEST}.`;
  throw new HotloopError('input', `${what} ${suggestId(name, course.challengeIds())}`);
}

const SWITCHED_OFF: SanitizerStage = {
  status: 'skipped',
  message: 'The sanitizer stage was switched off. An overread or a data race may have gone unseen.',
};

export async function withGrader<Result>(
  { challenge, folder }: Located,
  options: GraderOptions,
  use: (grader: Grader, engine: string) => Promise<Result>,
): Promise<Result> {
  const found = options.sanitizers === false ? SWITCHED_OFF : findSandbox(folder, options.compiler);
  const sandbox = 'reason' in found ? skippedStage(found.reason) : found;
  if (options.native) {
    const [compiler, flags] = [findNativeCompiler(options.compiler), splitFlags(options.flags)];
    const grader = await Grader.prepare(
      challenge,
      {
        build: async (project) => (await prepareNative(project, compiler, { flags })).launch,
        stopCompiler() {},
        isNative: true,
      },
      sandbox,
    );
    return use(grader, [compiler.version, ...flags].join(' '));
  }
  return withWasmTools(async (tools) => {
    const grader = await Grader.prepare(
      challenge,
      {
        build: async (project) => (await prepareWasm(project, tools)).launch,
        stopCompiler: () => tools.close(),
        isNative: false,
      },
      sandbox,
    );
    return use(grader, `Node ${process.versions.node}`);
  });
}
