/** Hands over files that are dropped within `area`, and outlines `target` while they hover. */
export function acceptDrops(
  area: HTMLElement | Window,
  target: HTMLElement,
  onFiles: (files: File[]) => void,
): void {
  for (const name of ['dragover', 'dragleave', 'drop'] as const) {
    const handle = (event: Event): void => {
      const { dataTransfer } = event as DragEvent;
      if (!dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      target.toggleAttribute('data-dropping', name === 'dragover');
      if (name === 'drop') onFiles([...dataTransfer.files]);
    };
    area.addEventListener(name, handle, { capture: true });
  }
}
