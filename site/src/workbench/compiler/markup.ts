import type { PanelMarkup } from '../panel.ts';
import Body from './CompilerPanel.astro';

export const compilerPanel: PanelMarkup = { name: 'compiler', label: 'Compiler', Body };
