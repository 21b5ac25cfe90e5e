// Runs the commands of wasm-kernels/tools/, and records what they print for the lessons to show.
import { spawnSync } from 'node:child_process';
import { cp, mkdir, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { commandsOf, type Transcript } from '../engine/course/transcripts.ts';
import { HotloopError } from '../engine/errors.ts';
import { describeComputer } from '../engine/node/computer.ts';
import { Course } from '../engine/node/course.ts';
import { ROOT } from '../engine/node/paths.ts';
import { withScratch } from '../engine/node/scratch.ts';
import { selectIds } from '../toolchain/programs/subject.ts';

function runStep(command: string, cwd: string): Transcript['steps'][number] {
  const { status, stdout } = spawnSync('bash', ['-c', `exec 2>&1\n${command}`], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C.UTF-8', NO_COLOR: '1' },
  });
  if (status !== 0) throw new HotloopError('input', `This failed:\n$ ${command}\n${stdout ?? ''}`);
  const output = stdout
    .replaceAll(`${cwd}/`, '')
    .replaceAll(cwd, '.')
    .replace(new RegExp(`(?<=^|\\s)${RegExp.escape(hostname())}(?=\\s|$)`, 'g'), 'host')
    .replace(/[ \t]+$/gm, '')
    .replace(/^\n+|\n+$/g, '');
  console.log(`$ ${command}\n${output}`);
  return { command, output };
}

export async function transcripts(names: string[]): Promise<void> {
  const course = new Course(ROOT);
  const { cpu, architecture, system, virtual } = describeComputer();
  const machine = `${cpu}, ${architecture}, ${system}${virtual ? ', in a virtual machine' : ''}`;
  for (const id of selectIds(names, course.transcriptIds(), 'transcript')) {
    const { script, hash } = course.transcriptSource(id);
    const steps = await withScratch(async (folder) => {
      await cp(join(ROOT, 'wasm-kernels'), folder, { recursive: true });
      return commandsOf(script).map((command) => runStep(command, folder));
    });
    const day = new Date().toISOString().slice(0, 10);
    const transcript: Transcript = { version: 1, machine, day, source_hash: hash, steps };
    const path = join(ROOT, course.transcriptFile(id));
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, `${JSON.stringify(transcript, null, 1)}\n`);
  }
}
