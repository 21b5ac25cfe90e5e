// The Compiler tab: what the compiler made of each of the user's functions.

import { functionNamed, judgeCode } from '../../../../engine/course/code-judge.ts';
import { findFolds } from '../../../../engine/course/folds.ts';
import { toFailure } from '../../../../engine/errors.ts';
import { diffCode } from '../../../../engine/inspect/diff.ts';
import type { Inspection, SourceLine } from '../../../../engine/inspect/inspection.ts';
import type { Lab } from '../../../../engine/manifest/lab.ts';
import {
  type BuildOptions,
  OPTIMISATIONS,
  type Project,
} from '../../../../engine/source/project.ts';
import { watchDownload } from '../../browser/compiler.ts';
import { element, find, showText } from '../../dom.ts';
import { nativeToken, watchNativeToken } from '../../native/token.ts';
import { problemItems } from '../../ui/problems.ts';
import { STAGES, StatusView } from '../../ui/status-line.ts';
import type { Editor, Place } from '../editor/editor.ts';
import { isSameProject } from '../results/overlay.ts';
import { showCodeClaims } from './code-claims-view.ts';
import { CodeView } from './code-view.ts';
import { compilerExplorerUrl } from './compiler-explorer.ts';
import { type Form, type Found, hasRecordedCode, Listings } from './listings.ts';

export interface InspectorOwner {
  readonly project: Project;
  readonly shown: string;
  readonly lab: Lab | undefined;
  show(file: string): void;
  edit(place: Place): Promise<void>;
}

const TYPING_PAUSE_MS = 900;

/** The other builds that a function can be compared with, by their names in the list. */
function otherBuilds(build: BuildOptions): Map<string, BuildOptions> {
  const levels = OPTIMISATIONS.filter((level) => level !== build.optimisation);
  return new Map([
    ...levels.map((optimisation) => [`-${optimisation}`, { ...build, optimisation }] as const),
    [build.simd ? 'SIMD off' : 'SIMD on', { ...build, simd: !build.simd }],
  ]);
}

const counted = (lines: number): string => `${lines} line${lines === 1 ? '' : 's'}`;

export class Inspector {
  readonly #root: HTMLElement;
  readonly #owner: InspectorOwner;
  readonly #editor: Editor;
  readonly #status: StatusView;
  readonly #code: CodeView;
  readonly #listings = new Listings((stage) => this.#status.show(STAGES[stage]));
  #current: Inspection | undefined;
  #refreshing: Promise<void> = Promise.resolve();
  #requests = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(root: HTMLElement, owner: InspectorOwner, editor: Editor) {
    this.#root = root;
    this.#owner = owner;
    this.#editor = editor;
    const bar = find<HTMLProgressElement>(root.closest('.bench') ?? root, 'progress');
    this.#status = new StatusView(find(root, '.compiler-status'), bar);
    this.#code = new CodeView(find(root, '.compiler-code > div'), (source) => this.#point(source));
    watchNativeToken(() => this.#offerNative());
    root.onchange = () => void this.refresh();
    watchDownload(this.#status.showDownload);
  }

  /** The code has changed. While the tab is open, it catches up when the typing pauses. */
  outdate(): void {
    this.#current = undefined;
    this.#root.dataset.stale = '';
    this.#editor.showRemarks([]);
    this.#editor.link(undefined);
    clearTimeout(this.#timer);
    if (!this.#root.hidden) this.#timer = setTimeout(() => this.refresh(), TYPING_PAUSE_MS);
  }

  /** The cursor has moved: show the code that came from its line. */
  async follow(source: SourceLine): Promise<void> {
    if (this.#root.hidden || !this.#current) return;
    this.#editor.link(undefined);
    const isHere = (line?: SourceLine): boolean =>
      line?.file === source.file && line.line === source.line;
    const holders = this.#current.functions.filter(
      (one) => isHere(one.source) || one.assembly.some((line) => isHere(line.source)),
    );
    const chosen = this.#select('function');
    if (holders[0] && !holders.some(({ symbol }) => symbol === chosen.value)) {
      // Of the functions that hold this line, the one that starts last before it is its own.
      const own = holders.findLast((one) => one.source.line <= source.line) ?? holders[0];
      chosen.value = own.symbol;
      await this.refresh();
    }
    this.#code.highlight(source, true);
  }

  /** Only the latest request is carried out, so a burst of them costs one compile. */
  refresh(): Promise<void> {
    const request = ++this.#requests;
    this.#refreshing = this.#refreshing.then(async () => {
      if (request !== this.#requests || this.#root.hidden) return;
      const problems = find(this.#root, '.result-problems');
      const { project, shown } = this.#owner;
      delete this.#root.dataset.waiting;
      this.#offerNative();
      try {
        find<HTMLAnchorElement>(this.#root, 'a').href = await compilerExplorerUrl(project, shown);
        await this.#show(project);
        problems.replaceChildren();
      } catch (error) {
        const none = { compiler: [], measurement: [] };
        const goTo = (place: Place): void => void this.#owner.edit(place);
        problems.replaceChildren(...problemItems(toFailure(error), none, goTo));
        this.#root.dataset.stale = '';
        this.#status.show('');
      }
    });
    return this.#refreshing;
  }

  async #show(project: Project): Promise<void> {
    const found = await this.#inspect(project);
    const { inspection, recordedWith } = found;
    if (project !== this.#owner.project) return;
    this.#current = inspection;
    this.#offerChoices(inspection, project);
    this.#showRemarks(inspection);
    this.#showClaims(found);

    const form = this.#select('form').value === 'ir' ? 'ir' : 'assembly';
    const compare = this.#select('compare');
    const named = (from: Inspection, symbol: string) =>
      from.functions.find((one) => one.symbol === symbol);
    const chosen = named(inspection, this.#select('function').value);
    const build = otherBuilds(project.build).get(compare.value);
    const other = build
      ? named((await this.#inspect({ ...project, build })).inspection, chosen?.symbol ?? '')
      : named(inspection, compare.value);

    const lines = chosen?.[form] ?? [];
    const rows = diffCode(lines, other?.[form] ?? lines);
    this.#code.show(rows);
    delete this.#root.dataset.stale;
    const count = (change: string): number => rows.filter((row) => row.change === change).length;
    if (!chosen) {
      this.#status.show('No function of yours is left: each was inlined or is never used.');
    } else if (other) {
      const [these, those] = build
        ? ['this build', `the one with ${compare.value}`]
        : [chosen.name, other.name];
      this.#status.show(
        `− ${counted(count('removed'))} only in ${these}. + ${count('added')} only in ${those}.`,
      );
    } else if (build) {
      this.#status.show(`With ${compare.value} this function is gone: it was inlined or removed.`);
    } else {
      this.#status.show(
        `${counted(lines.length)}. The numbers on the left are lines of your source.`,
      );
    }
    const origin = recordedWith ? `Recorded from ${recordedWith}.` : '';
    showText(find(this.#root, '.compiler-origin'), origin);
  }

  #inspect(project: Project): Promise<Found> {
    const form = this.#select('form').value as Form;
    find(this.#root, '.compiler-note').hidden = form === 'native';
    this.#root.dataset.stale = '';
    return this.#listings.get(project, form, this.#owner.lab);
  }

  /** Native code takes the server's compiler, or a recording. */
  #offerNative(): void {
    const { project, lab } = this.#owner;
    const isRecorded = hasRecordedCode(project, lab) && lab.manifest.targets.includes('native');
    const option = find<HTMLOptionElement>(this.#root, 'option[value="native"]');
    option.hidden = !nativeToken() && !isRecorded;
    option.disabled = option.hidden;
    if (option.hidden && option.selected) this.#select('form').value = 'assembly';
  }

  #showClaims({ inspection, listing }: Found): void {
    const { project, lab } = this.#owner;
    const claims = lab?.manifest.code ?? [];
    const isAbout = claims.some((claim) => functionNamed(inspection, claim.function));
    const judgements = listing && isAbout ? judgeCode(claims, listing) : [];
    const isEdited = !isSameProject(project, lab?.project);
    showCodeClaims(find(this.#root, '.compiler-claims'), judgements, isEdited, (claim) => {
      this.#select('function').value = functionNamed(inspection, claim.function)?.symbol ?? '';
      this.#offerChoices(inspection, project);
      this.#select('compare').value = functionNamed(inspection, claim.against ?? '')?.symbol ?? '';
      void this.refresh();
    });
  }

  #offerChoices({ functions }: Inspection, { files, build }: Project): void {
    // What is folded away is set-up, and not what the reader came to see.
    const isFolded = ({ file, line }: SourceLine): boolean =>
      findFolds(files.find(({ name }) => name === file)?.text ?? '').some(
        ({ start, end }) => line > start && line < end,
      );
    const claimed = this.#owner.lab?.manifest.code[0]?.function;
    const first =
      functions.find(({ name }) => name === claimed) ??
      functions.find(({ source }) => !isFolded(source));
    const offer = (
      name: string,
      options: [value: string, label: string][],
      usual?: string,
    ): void => {
      const select = this.#select(name);
      const { value: before } = select;
      const named = select.selectedOptions[0]?.text;
      select.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
      // A function's symbol changes with its parameters, and from one target to the other.
      const [kept = usual] =
        options.find(([value]) => value === before) ??
        options.find(([, text]) => text === named) ??
        [];
      if (kept !== undefined) select.value = kept;
    };
    offer(
      'function',
      functions.map(({ symbol, name }) => [symbol, name]),
      first?.symbol,
    );
    const others = functions.filter(({ symbol }) => symbol !== this.#select('function').value);
    offer('compare', [
      ['', 'Compare with…'],
      ...others.map(({ symbol, name }): [string, string] => [symbol, `Against ${name}`]),
      ...[...otherBuilds(build).keys()].map((name): [string, string] => [name, `Against ${name}`]),
    ]);
  }

  #showRemarks({ remarks }: Inspection): void {
    this.#editor.showRemarks(remarks);
    const items = remarks
      .toSorted((a, b) => a.line - b.line)
      .map(({ file, line, kind, message }) => {
        const link = element('button', { class: 'link-button', title: file }, `Line ${line}`);
        link.onclick = () => void this.#owner.edit({ file, line });
        return element(
          'li',
          {},
          element('span', { class: `remark-sign ${kind}` }),
          link,
          `: ${message}`,
        );
      });
    const details = find(this.#root, '.compiler-remarks');
    details.hidden = items.length === 0;
    find(details, 'ul').replaceChildren(...items);
  }

  #point(source: SourceLine): void {
    this.#owner.show(source.file);
    this.#code.highlight(source, false);
    this.#editor.link(source);
    // After the editor has been given the file.
    queueMicrotask(() => this.#editor.reveal(source.line));
  }

  #select(name: string): HTMLSelectElement {
    return find<HTMLSelectElement>(this.#root, `select[name="${name}"]`);
  }
}
