import type { PanelFactory } from '../workbench/panel.ts';

const modules = import.meta.glob<PanelFactory>('../workbench/*/panel.ts', {
  import: 'createPanel',
  eager: true,
});

/** The script of every panel in workbench/, by name. A page's markup says which ones it uses. */
export const PANEL_FACTORIES: Record<string, PanelFactory> = Object.fromEntries(
  Object.entries(modules).map(([path, create]) => [path.split('/').at(-2), create]),
);
