import type { PanelMarkup } from '../panel.ts';
import Body from './TimelinePanel.astro';

export const timelinePanel: PanelMarkup = {
  name: 'timeline',
  label: 'Timeline',
  Body,
  startsHidden: true,
};
