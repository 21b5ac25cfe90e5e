// Each classroom page is the static site's page at /classroom/, with its title and content
// replaced. So the pages share the site's header, styles and scripts, and the editor that
// challenges use.
import { html, raw } from 'hono/html';

export type Html = ReturnType<typeof html>;

function split(page: string, name: string): [before: string, inside: string, after: string] {
  const parts = page.split(new RegExp(`<!--/?${name}-->`));
  if (parts.length !== 3) throw new Error(`The site's classroom page has no <!--${name}-->.`);
  return parts as [string, string, string];
}

export class PageTemplate {
  /** The HTML of an empty challenge editor. */
  readonly editor: Html;
  readonly #parts: string[];

  constructor(page: string) {
    const [before, inside, after] = split(page, 'classroom');
    this.editor = raw(split(inside, 'workbench')[1]);
    this.#parts = [
      ...before.split(/(?<=<title>)[^<]*/, 1),
      before.slice(before.indexOf('</title>')),
      after,
    ];
  }

  render(title: string, content: Html): Html {
    const [opening, before, after] = this.#parts.map((part) => raw(part));
    return html`${opening}${title} | Hotloop${before}${content}${after}`;
  }
}
