import { resolve } from 'node:path';
import { exportSite } from '../../toolchain/site/export.ts';
import { ISOLATION_HEADERS } from '../../toolchain/site/hosts.ts';
import { normaliseBase } from '../../toolchain/site/pages.ts';

export interface BuildOptions {
  out: string;
  base: string;
}

export async function build(options: BuildOptions): Promise<void> {
  const base = normaliseBase(options.base);
  const out = resolve(options.out);
  await exportSite(out, base, 'small');

  const headers = Object.entries(ISOLATION_HEADERS).map(([name, value]) => `  ${name}: ${value}`);
  console.log(`Wrote the site to ${out}. Serve it at ${base} with these headers:`);
  console.log(headers.join('\n'));
  console.log(
    'It has files that tell the common hosts so. On any other, a service worker adds them.',
  );
}
