import { resultsCsv } from '../../../../engine/report/csv.ts';
import { resultsDocument } from '../../../../engine/report/document.ts';
import { wasmFlags } from '../../../../engine/source/flags.ts';
import { translationUnits } from '../../../../engine/source/project.ts';
import { browserName } from '../../browser/identity.ts';
import { saveFile } from '../../dom.ts';
import { chartPng } from './chart-png.ts';
import type { RunRecord } from './result-view.ts';

/** Saves a run's results as a file. `view` is the part of the page that shows them. */
export async function download(format: string, run: RunRecord, view: HTMLElement): Promise<void> {
  const executable = translationUnits(run.project)[0] ?? '';
  const runContext = {
    target: 'wasm',
    engine: browserName(),
    flags: wasmFlags(run.project.build),
    executable,
    args: run.project.args,
    date: new Date(),
  } as const;
  const results = resultsDocument(run.results, runContext, run.warnings.measurement);

  let file: Blob;
  if (format === 'PNG') file = await chartPng(view);
  else if (format === 'CSV') file = new Blob([resultsCsv(results)], { type: 'text/csv' });
  else file = new Blob([JSON.stringify(results, null, 2)], { type: 'application/json' });

  const name = `${executable.replace(/^.*\/|\.[^.]*$/g, '')}.${format.toLowerCase()}`;
  saveFile(name, file);
}
