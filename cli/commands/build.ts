import { existsSync, readdirSync, statSync } from 'node:fs';
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { ASSET_FOLDER } from '../../engine/compile/toolchain.ts';
import { HotloopError } from '../../engine/errors.ts';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { step } from '../../toolchain/progress.ts';
import { siteAssets } from '../../toolchain/site/assets.ts';
import { hostFiles, ISOLATION_HEADERS, LARGEST_FILE_BYTES } from '../../toolchain/site/hosts.ts';
import { ensurePages, normaliseBase } from '../../toolchain/site/pages.ts';
import { WasmTools } from '../../toolchain/wasm/tools.ts';

export interface BuildOptions {
  out: string;
  base: string;
}

export async function build(options: BuildOptions): Promise<void> {
  const base = normaliseBase(options.base);
  const out = resolve(options.out);
  requireOurs(out);
  const tools = await WasmTools.ensure();
  const pages = await ensurePages(tools, base);
  const assets = await siteAssets(tools, new Course(ROOT), 'small');
  const files = await step('Compiling the labs and compressing the compiler', () =>
    Promise.all([...assets].map(async ([name, make]) => ({ name, content: await make() }))),
  ).finally(() => tools.close());

  const large = files.find(({ content }) => content.length > LARGEST_FILE_BYTES);
  if (large) throw new Error(`${large.name} is larger than some hosts accept.`);

  // Only what an earlier build wrote is removed, so a CNAME or a .git folder stays.
  for (const name of [ASSET_FOLDER, ...readdirSync(pages)]) {
    await rm(join(out, name), { recursive: true, force: true });
  }
  for (const { name, content } of files) {
    const path = join(out, ASSET_FOLDER, name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
  }
  await cp(pages, out, { recursive: true });
  for (const [name, text] of Object.entries(hostFiles(base)))
    await writeFile(join(out, name), text);

  const headers = Object.entries(ISOLATION_HEADERS).map(([name, value]) => `  ${name}: ${value}`);
  console.log(`Wrote the site to ${out}. Serve it at ${base} with these headers:`);
  console.log(headers.join('\n'));
  console.log(
    'It has files that tell the common hosts so. On any other, a service worker adds them.',
  );
}

function requireOurs(out: string): void {
  if (!existsSync(out) || existsSync(join(out, ASSET_FOLDER))) return;
  const isHidden = (name: string): boolean => name.startsWith('.') && name !== '.htaccess';
  if (statSync(out).isDirectory() && readdirSync(out).every(isHidden)) return;
  const advice = 'Choose an empty or new folder with --out.';
  throw new HotloopError('input', `${out} holds something other than a built site. ${advice}`);
}
