import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { HotloopError } from '../engine/errors.ts';
import { LIMITS } from '../engine/limits.ts';
import { ROOT } from '../engine/node/paths.ts';
import { reportError } from './output.ts';
import { DEFAULT_PORT, LOOPBACK } from './site/listen.ts';

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
}

function parseSeconds(text: string): number {
  if (Number(text) > 0 && Number(text) <= 86400) return Number(text);
  throw new InvalidArgumentError('Give a number of seconds, above 0 and up to 86400.');
}

// `npm run` moves to the checkout, but paths are meant from where the user typed the command.
if (process.env.INIT_CWD && process.env.npm_package_json === join(ROOT, 'package.json')) {
  if (process.cwd() === ROOT) process.chdir(process.env.INIT_CWD);
}
// A reader such as `head` may leave early, which is no fault of ours.
process.stdout.on('error', () => process.exit());

const JSON_OPTION = ['--json', 'print one JSON document on standard output'] as const;
const BASE_OPTION = ['--base <path>', 'the path that the site is served under', '/'] as const;

const program = new Command('hotloop')
  .description('An interactive course on C++ performance, measured on your own CPU.')
  .version(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version)
  .configureOutput({ outputError: () => {} })
  .exitOverride();

// Each command is imported when it runs, so that it sets up and loads only what it needs.
program
  .command('serve')
  .description('set up what is missing, then serve the site')
  .option('--port <number>', 'the port to listen on; 0 takes a free one', parsePort, DEFAULT_PORT)
  .option('--host <address>', 'the address to listen on', LOOPBACK)
  .option(...BASE_OPTION)
  .action(async (options) => (await import('./commands/serve.ts')).serve(options));

program
  .command('build')
  .description('write the site as static files')
  .option('--out <folder>', 'where to write it', 'dist')
  .option(...BASE_OPTION)
  .action(async (options) => (await import('./commands/build.ts')).build(options));

program
  .command('list')
  .description("list the course's lessons and labs")
  .option(...JSON_OPTION)
  .action(async (options) => (await import('./commands/list.ts')).list(options));

program
  .command('run')
  .description('measure a lab or any C++ file')
  .argument('<id-or-files...>', 'a lab such as ch05/false-sharing, or the C++ files of one program')
  .option('--native', "build with this machine's C++ compiler, not to WebAssembly")
  .option(
    '--timeout <seconds>',
    `a limit on the whole run, in place of ${LIMITS.callSeconds} s for each call`,
    parseSeconds,
  )
  .option(...JSON_OPTION)
  .action(async (what, options) => (await import('./commands/run.ts')).run(what, options));

try {
  await program.parseAsync();
} catch (error) {
  const json = process.argv.includes('--json');
  if (!(error instanceof CommanderError)) {
    process.exitCode = reportError(error, json);
  } else if (error.code === 'commander.help' && error.exitCode !== 0) {
    process.exitCode = 2;
  } else if (error.exitCode !== 0) {
    const message = `${error.message.replace(/^error: /, '')}\nSee \`hotloop --help\`.`;
    process.exitCode = reportError(new HotloopError('input', message), json);
  }
}
