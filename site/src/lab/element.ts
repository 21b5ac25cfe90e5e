import type { Lab } from '../../../engine/manifest/lab.ts';
import type { Project } from '../../../engine/source/project.ts';
import { find, showText } from '../dom.ts';
import { acceptDrops } from '../drops.ts';
import { codeFragment, labFragment } from '../share/links.ts';
import { labEdit } from '../storage/edits.ts';
import { Bench } from '../workbench/results/panel.ts';
import { announceFinished, onEditSuggested } from './events.ts';

/** A bench that holds one of the course's labs, keeps its edits, and can go back to the original. */
class LabElement extends HTMLElement {
  connectedCallback(): void {
    const lab: Lab = JSON.parse(this.dataset.lab ?? '');
    const record = labEdit(lab.id);
    const saved = (): Project => ({
      ...lab.project,
      files: record.read()?.files ?? lab.project.files,
    });
    const isSame = (a: Project, b: Project): boolean =>
      JSON.stringify(a.files) === JSON.stringify(b.files);
    const isOriginal = (project: Project): boolean => isSame(project, lab.project);
    /** What Reset or a suggested edit took the place of, until the learner types again. */
    let replaced: { before: Project; after: Project } | undefined;

    const bench = new Bench(find(this, '.bench'), saved(), {
      lab: () => lab,
      isInstrumented: 'instrumented' in this.dataset,
      save: (project) =>
        record.write(isOriginal(project) ? undefined : { version: 1, files: project.files }),
      onChange: () => showState(),
      onFinished: (project, results, recorded) => {
        const remark = (text: string): void => {
          showText(find(this, '.result-remark'), text);
          if (lab.manifest.opens === 'compiler') showText(find(this, '.compiler-guess'), text);
        };
        announceFinished({ lab, results, edited: !isOriginal(project), recorded, remark });
      },
    });

    const showState = (): void => {
      const edited = !isOriginal(bench.project);
      if (replaced && !isSame(replaced.after, bench.project)) replaced = undefined;
      find(this, '.bench-badge').hidden = !edited;
      bench.button('reset').disabled = !edited;
      bench.button('undo-reset').hidden = !replaced;
      bench.button('undo-reset').textContent = edited ? 'Undo edit' : 'Undo reset';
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

    // A second suggested edit must not push the learner's own code out of Undo's reach.
    const ownWork = (): Project | undefined =>
      replaced && !isOriginal(replaced.before) ? replaced.before : undefined;

    bench.button('reset').onclick = () => {
      replaced = { before: ownWork() ?? bench.project, after: lab.project };
      replaceWith(lab.project, 'run');
    };
    bench.button('undo-reset').onclick = () => {
      const before = replaced?.before ?? bench.project;
      replaceWith(before, isOriginal(before) ? 'run' : 'reset');
    };
    onEditSuggested(({ lab: id, files, from }) => {
      if (id !== lab.id) return;
      const after = { ...lab.project, files };
      replaced = { before: ownWork() ?? bench.project, after };
      this.scrollIntoView({ behavior: 'instant' });
      replaceWith(after, 'run');
      const old = lab.project.files[0]?.text.split('\n') ?? [];
      const changed = files[0]?.text.split('\n').findIndex((line, i) => line !== old[i]) ?? 0;
      void bench.openEditor().then((editor) => editor.reveal(changed + 1));
      const back = bench.button('back-to-lesson');
      back.hidden = false;
      back.onclick = () => {
        back.hidden = true;
        from.scrollIntoView({ behavior: 'instant', block: 'center' });
        from.focus({ preventScroll: true });
      };
      if (lab.manifest.targets.includes('wasm')) void bench.run('wasm', changed + 1);
    });
    acceptDrops(this, this, (files) => bench.native.openResults(files));
    record.watch(() => bench.setProject(saved()));
    showState();
  }
}

customElements.define('hotloop-lab', LabElement);
