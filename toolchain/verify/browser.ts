// Runs labs in a real browser, with nothing attached to it: a driver would slow the code down, and
// can stall Firefox. The page /verify/ asks this server for each lab, and posts back what it found.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { Hono } from 'hono';
import { HotloopError } from '../../engine/errors.ts';
import { Course } from '../../engine/node/course.ts';
import { ROOT } from '../../engine/node/paths.ts';
import { spawnGroup } from '../../engine/node/process-group.ts';
import { withScratch } from '../../engine/node/scratch.ts';
import { VERIFY_ROUTE, type VerifyJob, type VerifyReport } from '../../engine/remote/verify.ts';
import { advice, CHROMIUM, FIREFOX, findInstalled } from '../browsers.ts';
import { listen } from '../server/listen.ts';
import { ownPageOnly } from '../server/own-page.ts';
import { siteApp } from '../server/site-app.ts';
import { siteAssets } from '../site/assets.ts';
import { ensurePages } from '../site/pages.ts';
import { WasmTools } from '../wasm/tools.ts';
import type { LabJob, LabRun, Runner } from './runners.ts';

const LAB_SECONDS = 300;
/** A browser that has just started is busy for a while, and would take a core from the first lab. */
const SETTLE_MS = 3000;

const ARGUMENTS = {
  chromium: (profile: string): string[] => [
    ...['--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-sync'],
    ...['--disable-background-networking', '--disable-component-update'],
    // Chromium refuses to start as root with its sandbox on.
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    `--user-data-dir=${profile}`,
  ],
  firefox: (profile: string): string[] => ['--headless', '--no-remote', '--profile', profile],
};

export function findBrowserRunner(engine: keyof typeof ARGUMENTS): () => Promise<Runner> {
  const browser = engine === 'chromium' ? CHROMIUM : FIREFOX;
  const program = findInstalled(browser);
  if (!program) throw new HotloopError('setup', advice(browser));
  return () => start(browser.title, program, ARGUMENTS[engine]);
}

async function start(
  title: string,
  program: string,
  argumentsFor: (profile: string) => string[],
): Promise<Runner> {
  const tools = await WasmTools.ensure();
  const pages = await ensurePages(tools, '/');
  const token = randomBytes(24).toString('base64url');
  // One request carries the last lab's report, and is answered when there is another lab.
  let job = Promise.withResolvers<VerifyJob>();
  let report = Promise.withResolvers<VerifyReport | null>();
  const exchange = new Hono().use(ownPageOnly(token)).post('/', async (context) => {
    const body = (await context.req.json()) as VerifyReport | null;
    job = Promise.withResolvers();
    report.resolve(body);
    return context.json(await job.promise);
  });
  const app = siteApp(pages, '/', await siteAssets(tools, new Course(ROOT), 'quick'));
  const { server, origin } = await listen(app.route(`/${VERIFY_ROUTE}`, exchange), 0);

  const finished = Promise.withResolvers<void>();
  const ended = withScratch(async (profile) => {
    const args = [...argumentsFor(profile), `${origin}/verify/#drive=${token}`];
    const { child, kill } = spawnGroup(program, args, { stdio: 'ignore' });
    void finished.promise.then(kill);
    await once(child, 'exit').catch(() => {});
  });
  const nextReport = async (): Promise<VerifyReport | null> => {
    const fail = (what: string): void =>
      report.reject(new HotloopError('setup', `${title} ${what}.`));
    const timer = setTimeout(() => fail(`did not answer in ${LAB_SECONDS} s`), LAB_SECONDS * 1000);
    void ended.then(() => fail('ended unexpectedly'));
    return report.promise.finally(() => clearTimeout(timer));
  };
  const close = async (): Promise<void> => {
    finished.resolve();
    await ended;
    server.close().closeAllConnections();
  };

  await nextReport().catch(async (error: unknown) => {
    await close();
    throw error;
  });
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  return {
    close,
    async run({ lab, checkOnly }: LabJob): Promise<LabRun> {
      await tools.build(lab.project).finally(() => tools.close());
      report = Promise.withResolvers();
      job.resolve({ lab, checkOnly });
      const { failure, engine = title, results, warnings = [] } = (await nextReport()) ?? {};
      if (failure) throw HotloopError.from(failure);
      return { built: { target: 'wasm', engine }, results, warnings };
    },
  };
}
