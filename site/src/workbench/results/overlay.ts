// A second run, shown on the same chart as the learner's own.

import type { Manifest } from '../../../../engine/manifest/lab.ts';
import { describeOrigin, type SavedRun } from '../../../../engine/report/saved-run.ts';
import { describeExtras, describeResults, MODELLED } from '../../../../engine/report/sentence.ts';
import { resultsTable } from '../../../../engine/report/table.ts';
import { usageTable } from '../../../../engine/report/usage.ts';
import type { Project } from '../../../../engine/source/project.ts';
import { element, find, showText } from '../../dom.ts';
import { tableParts } from '../../ui/table.ts';
import { isSameProject } from '../subject.ts';

export type Overlay = SavedRun &
  (
    | { from: 'recording'; project: Project }
    | { from: 'here'; project: Project }
    | { from: 'file'; file: string; project?: undefined }
  );

/** The overlay's name in the legend. */
export function nameOf({ from, origin }: Overlay): string {
  const place = origin.target === 'native' ? 'native' : (origin.engine ?? 'browser');
  return { recording: `${place}, recorded`, here: place, file: `${place}, from a file` }[from];
}

function provenance(overlay: Overlay, own: Project | undefined, manifest?: Manifest): string {
  const origin = describeOrigin(overlay.origin);
  if (overlay.from === 'file') {
    return `Read from ${overlay.file}${origin && ` (${origin})`}. It may be of other code or flags.`;
  }
  const differs = own && !isSameProject(own, overlay.project);
  if (manifest?.simulation) {
    return `${MODELLED} Run on ${origin}${differs ? ', from other code than yours' : ''}.`;
  }
  if (overlay.from === 'here') {
    const older = differs ? ' The browser’s run is of other code: press Run.' : '';
    return `Measured here, natively: ${origin}.${older}`;
  }
  const caution = differs ? 'It is of the lab as it came, without your edits.' : '';
  return `Recorded on another machine (${origin}), so compare the shapes, not the heights. ${caution}`;
}

/** Fills Overlay.astro. `own` is the code of the learner's own run. */
export function showOverlay(
  root: HTMLElement,
  overlay: Overlay | undefined,
  manifest: Manifest | undefined,
  own: Project | undefined,
): void {
  root.hidden = !overlay;
  if (!overlay) return;
  const { results, origin } = overlay;
  const isNative = origin.target === 'native';
  find(root, '.eyebrow').textContent = nameOf(overlay);
  const sentences = [describeResults(results, manifest), ...describeExtras(results)];
  find(root, '.overlay-verdict').textContent = sentences.join(' ');
  showText(find(root, '.overlay-reason'), (isNative && manifest?.nativeDiffers) || '');
  find(root, '.overlay-source').textContent = provenance(overlay, own, manifest);
  const tables = [resultsTable(results, manifest), usageTable(results, manifest)].flatMap(
    (table) => (table ? [element('table', {}, ...tableParts(table))] : []),
  );
  find(root, 'details > div').replaceChildren(...tables);
}
