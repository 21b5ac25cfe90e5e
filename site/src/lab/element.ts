import type { Project } from '../../../engine/compile/project.ts';
import type { Lab } from '../../../engine/course/lab.ts';
import { Bench } from '../bench/bench.ts';
import { find, showText } from '../dom.ts';
import { acceptDrops } from '../drops.ts';
import { codeFragment, labFragment } from '../playground/links.ts';
import { labEdit } from '../storage/edits.ts';
import { announceFinished } from './events.ts';

/** A bench that holds one of the course's labs, keeps its edits, and can go back to the original. */
class LabElement extends HTMLElement {
  connectedCallback(): void {
    const lab: Lab = JSON.parse(this.dataset.lab ?? '');
    const record = labEdit(lab.id);
    const saved = (): Project => ({
      ...lab.project,
      files: record.read()?.files ?? lab.project.files,
    });
    const isOriginal = ({ files }: Project): boolean =>
      JSON.stringify(files) === JSON.stringify(lab.project.files);
    let beforeReset: Project | undefined;

    const bench = new Bench(find(this, '.bench'), saved(), {
      lab: () => lab,
      save: (project) =>
        record.write(isOriginal(project) ? undefined : { version: 1, files: project.files }),
      onChange: () => showState(),
      onFinished: (project, results) => {
        const remark = (text: string): void => showText(find(this, '.result-remark'), text);
        announceFinished({ lab, results, edited: !isOriginal(project), remark });
      },
    });

    const showState = (): void => {
      const edited = !isOriginal(bench.project);
      if (edited) beforeReset = undefined;
      find(this, '.bench-badge').hidden = !edited;
      bench.button('reset').disabled = !edited;
      bench.button('undo-reset').hidden = !beforeReset;
      void linkToPlayground();
      // The listing can show only the original.
      if (edited) void bench.openEditor();
    };
    const linkToPlayground = async (): Promise<void> => {
      const { project } = bench;
      const fragment = isOriginal(project)
        ? labFragment(lab.id)
        : await codeFragment(project, lab.id);
      if (project === bench.project)
        find<HTMLAnchorElement>(this, '.to-playground').hash = fragment;
    };
    const replaceWith = (project: Project, focus: string): void => {
      bench.setProject(project);
      bench.save();
      bench.button(focus).focus();
    };

    bench.button('reset').onclick = () => {
      beforeReset = bench.project;
      replaceWith(lab.project, 'run');
    };
    bench.button('undo-reset').onclick = () => replaceWith(beforeReset ?? bench.project, 'reset');
    acceptDrops(this, this, (files) => bench.native.openResults(files));
    record.watch(() => bench.setProject(saved()));
    showState();
  }
}

customElements.define('hotloop-lab', LabElement);
