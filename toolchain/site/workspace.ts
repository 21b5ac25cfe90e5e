// Where Astro builds the site. It writes its working files beside the sources, which an installed
// package may not allow, so there it gets a temporary copy of them.
import fs from 'node:fs';
import { findPackageJSON } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { IS_INSTALLED, ROOT } from '../../engine/node/paths.ts';
import { withScratch } from '../../engine/node/scratch.ts';
import { withLock } from '../bootstrap/lock.ts';
import { keyOf } from '../cache.ts';

/** All that the site is built from. */
export const SITE_SOURCES = ['site', 'lessons', 'engine', 'exercises', 'wasm-kernels'];

/** Astro cannot build a component under another top folder than the site's, as /usr is to /tmp. */
const THEME = '@astrojs/starlight';

/** Copies these files of a package, and links the copy to the packages that it depends on. */
function copyPackage(from: string, to: string, names = fs.readdirSync(from)): void {
  const filter = (path: string): boolean => basename(path) !== 'node_modules';
  for (const name of names)
    fs.cpSync(join(from, name), join(to, name), { recursive: true, filter });
  const manifest = join(from, 'package.json');
  for (const name of Object.keys(JSON.parse(fs.readFileSync(manifest, 'utf8')).dependencies)) {
    const target = fs.realpathSync(dirname(findPackageJSON(name, manifest) ?? ''));
    const link = join(to, 'node_modules', name);
    fs.mkdirSync(dirname(link), { recursive: true });
    if (name === THEME) copyPackage(target, link);
    else fs.symlinkSync(target, link, 'junction');
  }
}

/** Gives `use` a root folder that holds the site's sources, and in which no other Astro is running. */
export function withSiteWorkspace(use: (root: string) => Promise<void>): Promise<void> {
  if (!IS_INSTALLED) return withLock(`astro-${keyOf([ROOT])}`, () => use(ROOT));
  return withScratch((copy) => {
    copyPackage(ROOT, copy, [...SITE_SOURCES, 'package.json', 'LICENSE']);
    return use(copy);
  });
}
