// Draws the output of `tmux capture-pane -e` as SVG.
import stringWidth from 'string-width';

const CELL = { width: 8.4, height: 19 };
const MARGIN = 14;
const BASIC = ['#000000', '#cd3131', '#0dbc79', '#e5e510', '#2472c8', '#bc3fbc', '#11a8cd', '#e5e5e5'];
const THEME = { text: '#d8dee9', paper: '#16181d' };

/** Draws the screens one under another. */
export function toSvg(screens, columns) {
  const width = columns * CELL.width + 2 * MARGIN;
  let top = 0;
  const parts = screens.flatMap((screen) => {
    const rows = parse(screen);
    const y = top;
    const height = rows.length * CELL.height + 2 * MARGIN;
    top += height + MARGIN;
    const runs = rows.flatMap((row, index) => row.map((run) => drawRun(run, y + MARGIN + index * CELL.height)));
    return [`<rect y="${y}" width="${width}" height="${height}" rx="8" fill="${THEME.paper}"/>`, ...runs];
  });
  const font = 'font-family="Menlo, DejaVu Sans Mono, monospace" font-size="14"';
  const size = `width="${width}" height="${top - MARGIN}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${font}>\n${parts.filter(Boolean).join('\n')}\n</svg>\n`;
}

function parse(screen) {
  let style = {};
  return screen.split('\n').map((line) => {
    let column = 0;
    return line.split('\x1b[').map((piece, index) => {
      const end = index ? piece.indexOf('m') : -1;
      if (index) style = applyCodes(style, piece.slice(0, end));
      const run = { ...style, column, text: piece.slice(end + 1) };
      column += stringWidth(run.text);
      return run;
    });
  });
}

function applyCodes(before, codes) {
  let style = { ...before };
  for (const [code] of codes.matchAll(/[34]8;5;\d+|\d+/g)) {
    const layer = code.startsWith('3') ? 'ink' : 'paper';
    if (code === '0') style = {};
    else if (code === '1') style.isBold = true;
    else if (code === '2') style.isDim = true;
    else if (code === '3') style.isItalic = true;
    else if (code === '4') style.isUnderlined = true;
    else if (/^[34]9$/.test(code)) style[layer] = undefined;
    else if (/^[34][0-8]/.test(code)) style[layer] = colourOf(Number(code.includes(';') ? code.slice(5) : code[1]));
  }
  return style;
}

function colourOf(index) {
  if (index < 16) return BASIC[index % 8];
  const step = (place) => [0, 95, 135, 175, 215, 255][Math.floor((index - 16) / place) % 6];
  return `rgb(${index < 232 ? [36, 6, 1].map(step) : Array(3).fill(8 + 10 * (index - 232))})`;
}

/** Each word is placed by itself, so that any font keeps to the grid. */
function drawRun({ text, column, ink, paper, isBold, isDim, isItalic, isUnderlined }, y) {
  if (!text) return '';
  const x = (cells) => (MARGIN + (column + cells) * CELL.width).toFixed(1);
  const size = `width="${(stringWidth(text) * CELL.width + 0.5).toFixed(1)}" height="${CELL.height + 0.5}"`;
  const words = [...text.matchAll(/\S+/g)].map(
    ({ 0: word, index }) =>
      `<tspan x="${x(stringWidth(text.slice(0, index)))}">${word.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</tspan>`,
  );
  const style = [
    `fill="${ink ?? THEME.text}"`,
    isBold && 'font-weight="bold"',
    isDim && 'opacity=".55"',
    isItalic && 'font-style="italic"',
    isUnderlined && 'text-decoration="underline"',
  ]
    .filter(Boolean)
    .join(' ');
  const background = paper ? `<rect x="${x(0)}" y="${y}" ${size} fill="${paper}"/>` : '';
  return background + (words.length > 0 ? `<text y="${y + 14}" ${style}>${words.join('')}</text>` : '');
}
