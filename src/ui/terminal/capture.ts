// A captured pane, with its colours and none of its other escapes.
import { type Line, takeRow, widthOf } from '../../text/cells.ts';
import { simplify } from '../../text/safe/markers.ts';

type Style = { foreground?: string; background?: string; bold?: string; dim?: string; inverse?: string };

// What capture-pane writes: SGR, hyperlinks, and the shifts into and out of the line-drawing set.
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it is here to find
const ESCAPE = /\x1b\[([\d;:]*)m|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|[\x0e\x0f]/;

/** The last `height` lines that are not blank, cut to `width`. An agent leaves many blank lines above its prompt. */
export function parseCapture(capture: string, width: number, height: number): Line[] {
  let style: Style = {};
  const styled = capture.split('\n').map((text) =>
    text.split(ESCAPE).flatMap((part: string | undefined, index) => {
      if (index % 2 === 0) return part ? { text: part, sgr: Object.values(style).filter(Boolean).join(';') } : [];
      if (part !== undefined) style = applySgr(style, part);
      return [];
    }),
  );
  const filled = styled.filter((parts) => parts.some(({ text }) => text.trim()));
  return filled.slice(Math.max(0, filled.length - height)).map((parts) => {
    const line: Line = [];
    for (const { text, sgr } of parts) {
      const room = width - widthOf(line);
      const simple = simplify(text);
      const row = takeRow(simple, 0, room, 'plain');
      if (widthOf(row.line) <= room) line.push(...row.line.map((part) => ({ ...part, sgr })));
      if (row.end < simple.length || widthOf(row.line) >= room) break;
    }
    return line;
  });
}

function applySgr(before: Style, parameters: string): Style {
  let style = { ...before };
  for (const [code = ''] of (parameters || '0').matchAll(/[345]8;5;\d+|[345]8;2;\d+;\d+;\d+|[\d:]+/g)) {
    if (code === '0') style = {};
    else if (code === '1') style.bold = code;
    else if (code === '2') style.dim = code;
    else if (code === '22') style = { ...style, bold: undefined, dim: undefined };
    else if (code === '7' || code === '27') style.inverse = code === '7' ? code : undefined;
    else if (/^(?:[39][0-79]|38;.*)$/.test(code)) style.foreground = code === '39' ? undefined : code;
    else if (/^(?:4[0-79]|10[0-7]|48;.*)$/.test(code)) style.background = code === '49' ? undefined : code;
  }
  return style;
}
