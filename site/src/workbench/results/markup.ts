import type { PanelMarkup } from '../panel.ts';
import Body from './ResultsPanel.astro';
import Actions from './RunButtons.astro';

export const resultsPanel: PanelMarkup = { name: 'results', label: 'Results', Body, Actions };
