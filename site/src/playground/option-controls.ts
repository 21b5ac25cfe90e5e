import { messageOf } from '../../../engine/errors.ts';
import { requireAllowedFlags, withFlags } from '../../../engine/source/flags.ts';
import { requireValidArguments } from '../../../engine/source/inputs.ts';
import type { BuildOptions, Project } from '../../../engine/source/project.ts';
import { joinWords, splitWords } from '../../../engine/source/words.ts';
import { find, showText } from '../dom.ts';
import type { Workbench } from '../workbench/workbench.ts';

function problemWith({ build, args }: Project): string {
  try {
    requireAllowedFlags(build);
    requireValidArguments(args);
    return '';
  } catch (error) {
    return messageOf(error);
  }
}

/** The playground's build options, flags and arguments. A flag that is refused is still saved. */
export class OptionControls {
  readonly #root: HTMLElement;
  readonly #workbench: Workbench;

  constructor(root: HTMLElement, workbench: Workbench) {
    this.#root = root;
    this.#workbench = workbench;
    for (const name of ['optimisation', 'standard', 'simd', 'flags', 'args']) {
      this.#field(name).onchange = () => this.#apply();
    }
    for (const name of ['flags', 'args']) {
      // Ctrl+Enter runs the code before the field has said that it changed.
      this.#field(name).onkeydown = ({ key }) => {
        if (key === 'Enter') this.#apply();
      };
    }
  }

  draw(): void {
    const { project } = this.#workbench;
    const { optimisation, standard, simd, flags } = project.build;
    this.#field('optimisation').value = optimisation;
    this.#field('standard').value = standard;
    this.#field('simd').checked = simd;
    for (const [name, words] of Object.entries({ flags, args: project.args })) {
      const field = this.#field(name);
      // Text that is still being typed stays, unless the project's own words have changed.
      if (field.defaultValue === joinWords(words)) continue;
      field.defaultValue = joinWords(words);
      field.value = field.defaultValue;
    }
    showText(find(this.#root, '.options-problem'), problemWith(project));
  }

  #apply(): void {
    const chosen = {
      optimisation: this.#field('optimisation').value,
      standard: this.#field('standard').value,
      simd: this.#field('simd').checked,
    } as BuildOptions;
    const build = withFlags(chosen, splitWords(this.#field('flags').value));
    // A flag such as -O3 has moved to its own control.
    this.#field('flags').value = joinWords(build.flags);
    const args = splitWords(this.#field('args').value);
    const { project } = this.#workbench;
    this.#workbench.setProject({ ...project, build, args: args.length > 0 ? args : undefined });
    this.#workbench.save();
  }

  #field(name: string): HTMLInputElement {
    return find<HTMLInputElement>(this.#root, `[name="${name}"]`);
  }
}
