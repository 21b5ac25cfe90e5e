// The protocol between `hotloop verify` and the browser that it has started.
import type { Failure } from '../errors.ts';
import type { Lab } from '../manifest/lab.ts';
import type { Results } from '../measure/results.ts';
import type { Warning } from '../measure/warnings.ts';

export const VERIFY_ROUTE = '_verify';

export interface VerifyJob {
  lab: Lab;
  checkOnly: boolean;
}

export interface VerifyReport {
  /** Such as "Firefox 153". */
  engine: string;
  results?: Results;
  warnings: Warning[];
  failure?: Failure;
}
