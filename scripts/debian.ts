import { findProgram } from '../toolchain/bootstrap/programs.mjs';
import { step } from '../toolchain/progress.ts';
import { run } from '../toolchain/run.ts';

/** Does nothing except as root on Debian or its like, which is what a CI container is. */
export async function installFromDebian(packages: string[]): Promise<void> {
  const apt = findProgram(['apt-get']);
  if (!apt || process.getuid?.() !== 0 || packages.length === 0) return;
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const title = `Running as root, so installing Debian's ${packages.join(', ')} system-wide`;
  await step(title, async (onLine) => {
    // This finishes an installation that was interrupted, without which apt refuses to go on.
    await run('dpkg', ['--configure', '--pending'], { env, onLine });
    await run(apt, ['update'], { env, onLine });
    await run(apt, ['install', '--yes', '--no-install-recommends', ...packages], { env, onLine });
  });
}
