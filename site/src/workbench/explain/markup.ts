import type { PanelMarkup } from '../panel.ts';
import Actions from './ExplainButton.astro';
import Body from './ExplainPanel.astro';

export const explainPanel: PanelMarkup = { name: 'explain', label: 'Explain', Body, Actions };
