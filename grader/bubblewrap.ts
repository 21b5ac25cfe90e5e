// Where strangers' code is compiled and run natively: no network, none of the user's files, and
// nothing to write to but the compiler's output.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { machine } from 'node:os';
import { dirname } from 'node:path';
import { findProgram } from '../toolchain/bootstrap/programs.mjs';

const SYSTEM = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/etc/alternatives',
  '/etc/ld.so.cache',
];
/** The limit on a file's size, in the shell's blocks of 512 bytes. */
const LARGEST_FILE = 400_000;

function systemMounts(): string[] {
  return SYSTEM.filter((path) => existsSync(path)).flatMap((path) =>
    lstatSync(path).isSymbolicLink()
      ? ['--symlink', readlinkSync(path), path]
      : ['--ro-bind', path, path],
  );
}

const ISOLATION = [
  ...['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL'],
  ...['--proc', '/proc', '--dev', '/dev', '--remount-ro', '/dev'],
];

/** Bubblewrap's path, or why it cannot be used here. */
export function findBubblewrap(): { path: string } | { problem: string } {
  if (process.platform !== 'linux' || !(machine() in CALLS)) {
    return { problem: 'it needs Linux on x86-64 or ARM64' };
  }
  const path = findProgram(['bwrap']);
  if (!path) return { problem: 'bubblewrap is not installed (`sudo apt install bubblewrap`)' };
  const trial = spawnSync(path, [...systemMounts(), ...ISOLATION, 'true'], { encoding: 'utf8' });
  if (trial.status === 0) return { path };
  return { problem: `bubblewrap does not work here (${trial.stderr?.trim().split('\n')[0]})` };
}

export interface Confinement {
  /** The working folder, which has the same path inside the sandbox. */
  folder: string;
  /** Only a compiler may write there, or start other processes. */
  isCompiler: boolean;
  compiler: string;
  readable: string[];
  /** Folders to hide even if they are among the system's, as a global install is. */
  secret: string[];
  environment: Record<string, string>;
}

export const FILTER_FILE = 'no-fork.bpf';

/** The arguments to put before a command, to run it inside the sandbox. */
export function confined(bwrap: string, confinement: Confinement): string[] {
  const { folder, isCompiler, compiler, readable, secret, environment } = confinement;
  const prefix = dirname(dirname(realpathSync(compiler)));
  const toolchain = prefix.startsWith('/usr') || prefix === '/' ? [] : [prefix];
  const isVisible = (path: string): boolean =>
    [...SYSTEM, ...toolchain].some((root) => path.startsWith(`${root}/`));
  const hidden = secret.map((path) => realpathSync(path)).filter(isVisible);
  const variables = { ...environment, PATH: '/usr/local/bin:/usr/bin:/bin', TMPDIR: folder };
  return [
    // The shell only sets a limit and opens the filter. It is given no user's text to interpret.
    ...['/bin/sh', '-c', `ulimit -c 0; ulimit -f ${LARGEST_FILE}; exec 9<"$0" "$@"`],
    `${folder}/${FILTER_FILE}`,
    bwrap,
    ...systemMounts(),
    ...toolchain.flatMap((path) => ['--ro-bind', path, path]),
    ...hidden.flatMap((path) => ['--tmpfs', path]),
    ...readable.flatMap((path) => ['--ro-bind', path, path]),
    ...hidden.flatMap((path) => ['--remount-ro', path]),
    ...[isCompiler ? '--bind' : '--ro-bind', folder, folder],
    ...ISOLATION,
    ...['--remount-ro', '/', '--chdir', `${folder}/source`, '--clearenv'],
    ...Object.entries(variables).flatMap(([name, value]) => ['--setenv', name, value]),
    ...(isCompiler ? [] : ['--seccomp', '9']),
    '--',
  ];
}

/** The kernel's number for each architecture, and for its calls that make a process. */
const CALLS: Record<string, { arch: number; clone: number; forks: number[] }> = {
  x86_64: { arch: 0xc000003e, clone: 56, forks: [57, 58] },
  aarch64: { arch: 0xc00000b7, clone: 220, forks: [] },
};

/** A seccomp filter that allows new threads and refuses new processes: a fork bomb outruns any limit. */
export function noForkFilter(): Uint8Array {
  const { arch = 0, clone = 0, forks = [] } = CALLS[machine()] ?? {};
  const [CLONE3, CLONE_THREAD, X32_CALLS] = [435, 0x10000, 0x40000000];
  const [ALLOW, EPERM, ENOSYS] = [0x7fff0000, 0x50001, 0x50026];
  const TESTS = { equals: 0x15, hasBits: 0x45 };
  const load = (offset: number): number[][] => [[0x20, 0, 0, offset]];
  const answer = (action: number): number[][] => [[0x06, 0, 0, action]];
  const when = (test: keyof typeof TESTS, value: number, action: number): number[][] => [
    [TESTS[test], 0, 1, value],
    ...answer(action),
  ];
  const unless = (value: number, action: number): number[][] => [
    [TESTS.equals, 1, 0, value],
    ...answer(action),
  ];
  const program = [
    ...load(4),
    ...unless(arch, EPERM),
    ...load(0),
    ...when('hasBits', X32_CALLS, EPERM),
    // A filter cannot see the flags of clone3. Told that there is none, the C library uses clone.
    ...when('equals', CLONE3, ENOSYS),
    ...forks.flatMap((call) => when('equals', call, EPERM)),
    ...unless(clone, ALLOW),
    ...load(16),
    ...when('hasBits', CLONE_THREAD, ALLOW),
    ...answer(EPERM),
  ];
  const words = program.flatMap(([code = 0, ifTrue = 0, ifFalse = 0, value = 0]) => [
    code | (ifTrue << 16) | (ifFalse << 24),
    value,
  ]);
  return new Uint8Array(Uint32Array.from(words).buffer);
}
