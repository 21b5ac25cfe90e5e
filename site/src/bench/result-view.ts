import type { Manifest } from '../../../engine/course/lab.ts';
import type { Diagnostic, Failure } from '../../../engine/errors.ts';
import { measuredRows, type Results } from '../../../engine/measure/results.ts';
import { describeResults } from '../../../engine/report/sentence.ts';
import { resultsTable, type Table } from '../../../engine/report/table.ts';
import { type ChartModel, chartModel, withGhost } from '../chart/model.ts';
import { ChartView } from '../chart/view.ts';
import { element, find, showText } from '../dom.ts';
import type { Place } from './editor.ts';
import { problemItems } from './problems.ts';

export interface ResultOwner {
  manifest?: Manifest;
  goTo(place: Place): void;
}

/** The result side of a bench: the sentence, then the chart, then details on demand. */
export class ResultView {
  readonly #root: HTMLElement;
  readonly #owner: ResultOwner;
  readonly #chart: ChartView;
  /** What is on show, which stays until a later run has something to put in its place. */
  #shown: ChartModel | undefined;
  #ghost: ChartModel | undefined;
  #results: Results | undefined;
  #warnings: Diagnostic[] = [];
  #output = '';

  constructor(root: HTMLElement, owner: ResultOwner) {
    this.#root = find(root, '.bench-result');
    this.#owner = owner;
    this.#chart = new ChartView(this.#part('chart'));
  }

  begin(): void {
    this.#results = undefined;
    this.#warnings = [];
    this.#ghost = this.#shown;
    this.#root.dataset.stale = '';
    this.#part('problems').replaceChildren();
    showText(this.#part('remark'), '');
  }

  showBuilt(warnings: Diagnostic[]): void {
    this.#warnings = warnings;
    this.#output = '';
    this.#showOutput();
  }

  addOutput(text: string): void {
    this.#output += text;
    // Between samples is the only time to draw, and results are drawn then.
    if (!this.#results) this.#showOutput();
  }

  showResults(results: Results): void {
    this.#results = results;
    this.#part('empty').hidden = true;
    delete this.#root.dataset.stale;
    const { manifest } = this.#owner;
    this.#shown = measuredRows(results.rows).length > 0 ? chartModel(results, manifest) : undefined;
    this.#chart.draw(this.#shown && withGhost(this.#shown, this.#ghost));
    this.#showSentence(
      results.done < 1 ? 'Measuring on your CPU…' : describeResults(results, manifest),
    );
    this.#root.toggleAttribute(
      'data-wrong',
      results.comparisons.some(({ answer }) => answer === 'differs'),
    );
    showText(this.#part('source'), provenance(results));
    this.#showOutput();
  }

  finish(failure?: Failure): void {
    const results = this.#results;
    if (results) {
      if (results.done < 1) this.#showSentence('Unfinished: these are the results so far.');
      this.#showTable(resultsTable(results, this.#owner.manifest));
    } else if (!failure) {
      this.#showProgramEnd();
    }
    this.#showOutput();
    if (failure && this.#output) this.#part<HTMLDetailsElement>('output').open = true;
    const shownFailure = failure?.kind === 'cancelled' ? undefined : failure;
    if (shownFailure) this.#part('empty').hidden = true;
    this.#part('problems').replaceChildren(
      ...problemItems(shownFailure, this.#warnings, this.#owner.goTo),
    );
  }

  #showProgramEnd(): void {
    this.#shown = undefined;
    this.#chart.draw(undefined);
    for (const name of ['empty', 'table', 'source']) this.#part(name).hidden = true;
    delete this.#root.dataset.stale;
    delete this.#root.dataset.wrong;
    this.#showSentence(
      this.#output ? 'The program finished.' : 'The program finished, and printed nothing.',
    );
    this.#part<HTMLDetailsElement>('output').open = true;
  }

  #showSentence(sentence: string): void {
    // The figure and its direction are what the eye should land on.
    const parts = sentence.split(/([\d.,]+x (?:faster|slower)|a different answer)/);
    const marked = parts.map((part, i) => (i % 2 === 1 ? element('strong', {}, part) : part));
    const verdict = this.#part('verdict');
    if (verdict.textContent !== sentence) verdict.replaceChildren(...marked);
  }

  #showOutput(): void {
    const details = this.#part('output');
    details.hidden = this.#output === '';
    showText(find(details, 'pre'), this.#output);
  }

  #showTable({ columns, rows }: Table): void {
    const align = (column: number): Record<string, string> =>
      columns[column]?.numeric ? { class: 'number' } : {};
    const head = columns.map(({ title }, i) => element('th', { scope: 'col', ...align(i) }, title));
    const body = rows.map(([name = '', ...cells]) => {
      const span = { colspan: String(columns.length - 1) };
      const skipped = cells.length < columns.length - 1;
      const data = cells.map((cell, i) => element('td', skipped ? span : align(i + 1), cell));
      return element('tr', {}, element('th', { scope: 'row' }, name), ...data);
    });
    const details = this.#part('table');
    details.hidden = false;
    find(details, 'table').replaceChildren(
      element('thead', {}, element('tr', {}, ...head)),
      element('tbody', {}, ...body),
    );
  }

  #part<Found extends HTMLElement = HTMLElement>(name: string): Found {
    return find<Found>(this.#root, `.result-${name}`);
  }
}

function provenance({ machine, comparisons }: Results): string {
  const answers = new Set(comparisons.map(({ answer }) => answer));
  const agree = answers.size === 1 && answers.has('agrees');
  const checked = agree
    ? ' Checksums agree.'
    : answers.has('unchecked')
      ? ' Answers are unchecked.'
      : '';
  const where = `Measured here, in WebAssembly, on ${machine.cores} logical cores.`;
  return `${where} Whiskers are 99% intervals.${checked}`;
}
