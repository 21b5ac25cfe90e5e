// Sets a run against the lesson's claims, and finds other runs to put beside it.

import { likelyCauses } from '../../../../engine/course/causes.ts';
import type { Recordings } from '../../../../engine/course/recordings.ts';
import { HotloopError } from '../../../../engine/errors.ts';
import type { Lab } from '../../../../engine/manifest/lab.ts';
import type { Results } from '../../../../engine/measure/results.ts';
import type { Warning } from '../../../../engine/measure/warnings.ts';
import { figureOf, judgeClaims, type Platform } from '../../../../engine/report/claims.ts';
import {
  describeOrigin,
  readSavedRun,
  requireResultsSize,
  requireSameCode,
  type SavedRun,
} from '../../../../engine/report/saved-run.ts';
import { decodeSource } from '../../../../engine/source/decode.ts';
import type { Project } from '../../../../engine/source/project.ts';
import { recordedRuns } from '../../native/recorded.ts';
import { claimItems } from './claims-view.ts';
import { type Beside, isSameProject } from './overlay.ts';

const asBeside = (run: SavedRun | undefined, { project }: Lab): Beside | undefined =>
  run && { ...run, from: 'recording', project };

/** For what can do without them, as when the network has gone. */
const recordedOrNone = (lab: Lab): Promise<Recordings<SavedRun>> =>
  recordedRuns(lab).catch(() => ({}));

export async function recordedNative(lab: Lab): Promise<Beside> {
  const beside = asBeside((await recordedRuns(lab)).native, lab);
  if (beside) return beside;
  const advice = `\`hotloop run ${lab.id} --native\` measures it on your own computer.`;
  throw new HotloopError('input', `This version of the lab has no recorded native run. ${advice}`);
}

/** What a learner whose page cannot run the lab would most nearly have seen. */
export async function recordedInstead(lab: Lab): Promise<Beside | undefined> {
  const runs = await recordedOrNone(lab);
  return asBeside(runs.chromium ?? runs.firefox ?? runs.node ?? runs.native, lab);
}

/** `own` is the learner's run of `project`, if they have made one. */
export async function fromFile(
  file: File,
  project: Project,
  own: Results | undefined,
  lab: Lab | undefined,
): Promise<Beside> {
  requireResultsSize(file.name, file.size);
  const text = decodeSource(file.name, new Uint8Array(await file.arrayBuffer()));
  const saved = readSavedRun(file.name, text, lab?.manifest);
  // An edit may have renamed every row, and then only a run of it can say what to expect.
  const isUnedited = lab && isSameProject(project, lab.project);
  const recorded = isUnedited ? Object.values(await recordedOrNone(lab))[0]?.results : undefined;
  requireSameCode(file.name, saved, own ?? recorded, lab?.id);
  return { ...saved, from: 'file', file: file.name };
}

export interface Judged {
  items: HTMLElement[];
  /** The recorded run that the learner should see beside theirs, if there is a reason for one. */
  recording?: Beside;
}

export async function judge(
  lab: Lab,
  results: Results,
  warnings: Warning[],
  platform: Platform,
): Promise<Judged> {
  const { manifest } = lab;
  const judgements = judgeClaims(manifest, results, platform);
  const unconfirmed = judgements.some(({ status, bounds }) => status !== 'holds' && bounds);
  const runs = unconfirmed || manifest.nativeDiffers ? await recordedOrNone(lab) : {};
  const inBrowser = (platform.runner === 'firefox' && runs.firefox) || runs.chromium || runs.node;
  const like = platform.runner === 'native' ? runs.native : (inBrowser ?? runs.native);

  const disagreements = judgements
    .filter(({ status }) => status === 'fails')
    .map((judgement) => {
      const figure = like && figureOf(judgement.claim, like.results, manifest);
      const recorded =
        like && figure ? { value: figure.value, origin: describeOrigin(like.origin) } : undefined;
      return { judgement, causes: likelyCauses(judgement, warnings, platform), recorded };
    });
  const recording = asBeside(unconfirmed ? like : runs.native, lab);
  return { items: claimItems(judgements, disagreements), recording };
}
