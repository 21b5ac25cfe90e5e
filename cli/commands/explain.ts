import { HotloopError } from '../../engine/errors.ts';
import { explainProgram } from '../../engine/explain/explain.ts';
import { type Geometry, geometryOf, parseGeometry } from '../../engine/explain/geometry.ts';
import { defaultPoints } from '../../engine/explain/points.ts';
import type { Point } from '../../engine/harness/protocol.ts';
import { describeComputer } from '../../engine/node/computer.ts';
import { dataCaches } from '../../engine/report/computer.ts';
import { terminalText } from '../../engine/report/terminal.ts';
import { timeLimit } from '../../engine/run/run.ts';
import { withWasmTools } from '../../toolchain/programs/prepare.ts';
import type { SubjectOptions } from '../../toolchain/programs/subject.ts';
import { showProgress, showStatus } from '../../toolchain/progress.ts';
import { printExplanation } from '../print/explanation.ts';
import { printDiagnostics, printJson } from '../print/output.ts';
import { chooseByName, openSubject } from './options.ts';

export interface ExplainOptions extends SubjectOptions {
  filter?: string;
  caches?: string;
  timeout?: number;
  json?: boolean;
}

function ownGeometry(): Geometry {
  const computer = describeComputer();
  const sizes = dataCaches(computer).map(({ size }) => size);
  return geometryOf(sizes, computer.cache_line_size, 'system');
}

export async function explain(what: string[], options: ExplainOptions): Promise<void> {
  const { caches, filter, json } = options;
  const geometry = caches === undefined ? ownGeometry() : parseGeometry(caches);
  const subject = openSubject(what, options);
  const { project, manifest } = subject;
  if (manifest && !manifest.targets.includes('wasm')) {
    throw new HotloopError('input', `${subject.name} runs only natively, where Explain cannot.`);
  }
  const choose =
    filter === undefined
      ? (points: Point[]) => defaultPoints(points, manifest)
      : chooseByName(filter);

  const program = await withWasmTools(async (tools) => {
    showStatus('Compiling ...');
    const { module, diagnostics } = await tools.instrument(project);
    showStatus('');
    printDiagnostics(diagnostics);
    return { module, launch: tools.launch(module, project) };
  });
  let output = '';
  const { error, ...explanation } = await explainProgram(program, {
    ...timeLimit(options.timeout),
    geometry,
    choose,
    onProgress: (done) => showProgress('Modelling', done),
    onOutput(text) {
      output += text;
    },
  });
  showStatus('');

  const document = { modelled: true, ...explanation, output };
  if (!json) {
    if (output) console.log(terminalText(output));
    printExplanation(explanation, subject);
  }
  if (error) throw Object.assign(HotloopError.from(error), { partial: document });
  if (json) printJson(document);
  if (explanation.races.length > 0) process.exitCode = 1;
}
