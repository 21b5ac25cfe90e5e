// In a browser that `hotloop verify` has started, fetches labs from it, runs them and reports back.

import { toFailure } from '../../../engine/errors.ts';
import { VERIFY_ROUTE, type VerifyJob, type VerifyReport } from '../../../engine/remote/verify.ts';
import { browserName } from '../browser/identity.ts';
import { runInBrowser } from '../browser/run.ts';
import { siteUrl } from '../dom.ts';

async function run({ lab, checkOnly }: VerifyJob): Promise<VerifyReport> {
  const report: VerifyReport = { engine: browserName(), warnings: [] };
  try {
    const { results } = await runInBrowser(lab.project, {
      precompiled: true,
      rules: lab.manifest,
      checkOnly: checkOnly ? 'all' : undefined,
      onStage() {},
      onBuilt() {},
      onWarning: (warning) => report.warnings.push(warning),
    });
    return { ...report, results };
  } catch (error) {
    return { ...report, failure: toFailure(error) };
  }
}

export async function runVerifyJobs(token: string): Promise<void> {
  for (let report: VerifyReport | null = null; ; ) {
    const response = await fetch(siteUrl(VERIFY_ROUTE), {
      method: 'POST',
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify(report),
    });
    if (!response.ok) return;
    report = await run(await response.json());
  }
}
