// A workbench that tests and grades. The engine and the chart come on demand.
import type { Grade } from '../../../engine/grade/grade.ts';
import { editedProject } from '../../../engine/grade/projects.ts';
import { find } from '../dom.ts';
import type { Subject } from '../workbench/explain/jobs.ts';
import type { PageChallenge } from '../workbench/subject.ts';
import { revealIfBelow, Workbench } from '../workbench/workbench.ts';
import type { Gradings } from './practice-grader.ts';

export interface ChallengeOwner {
  /** Returns whether the browser kept it. */
  save(source: string): boolean;
  onChange(): void;
  onGraded(source: string, grade: Grade): void;
}

export class ChallengeBench extends Workbench {
  readonly #challenge: PageChallenge;
  readonly #owner: ChallengeOwner;
  #gradings: Promise<Gradings> | undefined;

  constructor(root: HTMLElement, challenge: PageChallenge, source: string, owner: ChallengeOwner) {
    super(root, editedProject(challenge, source), {
      save: ({ files }) => owner.save(files[0]?.text ?? ''),
      onChange: owner.onChange,
    });
    this.#challenge = challenge;
    this.#owner = owner;
    for (const action of ['run', 'grade'] as const) {
      this.button(action).onclick = () => {
        revealIfBelow(find(root, '.bench-side'));
        void this[action]();
      };
    }
  }

  get source(): string {
    return this.project.files[0]?.text ?? '';
  }

  setSource(source: string): void {
    this.setProject(editedProject(this.#challenge, source));
  }

  /** The headers are the challenge's, so the editor never moves to one. */
  override show(): void {
    super.show('');
  }

  run(): Promise<void> {
    const { source } = this;
    return this.start(async (signal) => (await this.#loadGradings()).test(source, signal));
  }

  grade(): Promise<void> {
    const { source } = this;
    return this.start(async (signal) => {
      const grade = await (await this.#loadGradings()).grade(source, signal);
      if (grade) this.#owner.onGraded(source, grade);
    });
  }

  protected warm(): void {
    void this.#loadGradings().then((gradings) => gradings.warm());
  }

  protected subject(): Subject {
    return { challenge: this.#challenge };
  }

  #loadGradings(): Promise<Gradings> {
    this.#gradings ??= this.load(import('./practice-grader.ts')).then(
      ({ Gradings }) =>
        new Gradings(this.root, this.#challenge, {
          mark: (diagnostics) => this.mark(diagnostics),
          goTo: (place) => void this.edit(place),
        }),
    );
    return this.#gradings;
  }
}
