import type { Diagnostic } from '../errors.ts';
import type { SourceFile } from './project.ts';
import { codeLines } from './scan.ts';

/** What word processors, slides and PDFs put in the place of plain characters. */
const LOOK_ALIKES: [RegExp, string, string][] = [
  [/[“”„‟″«»]/g, 'typographic quotes', 'the plain "'],
  [/[‘’‚‛′´]/g, 'typographic quotes', "the plain '"],
  [/[‐‑‒–—−]/g, 'a typographic dash', 'the plain -'],
  [/[ﬀﬁﬂﬃﬄ]/g, 'a ligature', 'separate letters'],
  [/[\u00a0\u202f]/g, 'a no-break space', 'an ordinary space'],
];

/** Reports look-alike characters in code, for which a compiler's own messages make little sense. */
export function typographyErrors(files: SourceFile[]): Diagnostic[] {
  return files.flatMap(({ name, text }) =>
    codeLines(text).flatMap((code, index) =>
      LOOK_ALIKES.flatMap(([pattern, what, plain]): Diagnostic[] => {
        const found = [...new Set(code.match(pattern))].join(' ');
        const message =
          `This line has ${what} (${found}), as text copied from a book or a slide often does. ` +
          `C++ needs ${plain}.`;
        return found ? [{ severity: 'error', message, file: name, line: index + 1 }] : [];
      }),
    ),
  );
}
