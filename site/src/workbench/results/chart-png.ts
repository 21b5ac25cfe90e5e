import { Chart } from 'chart.js';
import { cssVariable, find } from '../../dom.ts';

const SCALE = 2;
const MARGIN = 20;
const KEYS = { previous: '──', ideal: '– –', modelled: '····' };

/** A word, or a legend entry that must not be split. */
interface TextRun {
  text: string;
  colour: string;
}

interface Paragraph {
  font: string;
  lineHeight: number;
  runs: TextRun[];
}

function paragraphOf(view: HTMLElement, selector: string, runs?: TextRun[]): Paragraph {
  const found = find(view, selector);
  const { color: colour, fontFamily, fontSize, fontWeight } = getComputedStyle(found);
  return {
    font: `${fontWeight} ${fontSize} ${fontFamily}`,
    lineHeight: 1.4 * Number.parseFloat(fontSize),
    runs: runs ?? found.textContent.split(' ').map((word) => ({ text: `${word} `, colour })),
  };
}

function legendTextRuns(view: HTMLElement): TextRun[] {
  return [...view.querySelectorAll<HTMLElement>('.chart-legend li')].map((item) => {
    const key = find(item, '.key');
    const line = Object.entries(KEYS).find(([role]) => key.classList.contains(role))?.[1];
    const label = item.lastChild?.textContent;
    return {
      text: `${line ?? key.textContent} ${label}     `,
      colour: getComputedStyle(key).color,
    };
  });
}

/** Writes a paragraph from `top` down, wrapping it, and returns where it ends. */
function write(
  pen: CanvasRenderingContext2D,
  paragraph: Paragraph,
  top: number,
  width: number,
): number {
  let [x, y] = [0, top];
  pen.font = paragraph.font;
  pen.textBaseline = 'top';
  for (const { text, colour } of paragraph.runs) {
    if (x > 0 && x + pen.measureText(text.trimEnd()).width > width)
      [x, y] = [0, y + paragraph.lineHeight];
    pen.fillStyle = colour;
    pen.fillText(text, MARGIN + x, y, width);
    x += pen.measureText(text).width;
  }
  return y + paragraph.lineHeight + 4;
}

/** The chart as a PNG, with its verdict, its legend and the note on where it was measured. */
export function chartPng(view: HTMLElement): Promise<Blob> {
  const source = find<HTMLCanvasElement>(view, 'canvas');
  const { clientWidth: width, clientHeight: height } = source;
  const canvas = document.createElement('canvas');
  const pen = canvas.getContext('2d');
  const chart = Chart.getChart(source);
  if (!pen || !chart) throw new Error('There is no chart to save.');

  const paint = (): number => {
    let y = write(pen, paragraphOf(view, '.result-verdict'), MARGIN, width);
    y = write(pen, paragraphOf(view, '.chart-legend', legendTextRuns(view)), y, width);
    pen.drawImage(source, MARGIN, y, width, height);
    y = write(pen, paragraphOf(view, '.result-source'), y + height + 8, width);
    if (!find(view, '.result-overlay').hidden) {
      y = write(pen, paragraphOf(view, '.overlay-source'), y, width);
    }
    return y + MARGIN / 2;
  };
  const setPixelRatio = (ratio: number | undefined): void => {
    chart.options.devicePixelRatio = ratio;
    chart.resize();
  };

  // The first pass only measures the height.
  canvas.height = SCALE * paint();
  canvas.width = SCALE * (width + 2 * MARGIN);
  pen.fillStyle = cssVariable('--surface');
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SCALE, SCALE);
  setPixelRatio(SCALE);
  paint();
  setPixelRatio(undefined);
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error('The picture is too large.')),
    );
  });
}
