import type { Place } from './place.ts';

/** The place in a Listing that was clicked, unless the click unfolded code or selected text. */
export function clickedPlace({ target }: MouseEvent): Place | undefined {
  const selection = getSelection();
  if (!(target instanceof Element) || target.closest('summary')) return undefined;
  if (selection && !selection.isCollapsed) return undefined;
  const line = target.closest<HTMLElement>('[data-line]');
  if (!line) return {};
  const before = new Range();
  before.selectNodeContents(line);
  if (selection?.anchorNode && line.contains(selection.anchorNode)) {
    before.setEnd(selection.anchorNode, selection.anchorOffset);
  }
  return { line: Number(line.dataset.line), column: before.toString().length + 1 };
}
