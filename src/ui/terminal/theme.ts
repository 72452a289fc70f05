// Tones as escape sequences. They are painted here, not by Ink, whose colour level is one for the whole process.
import type { Line, Tone } from '../../text/cells.ts';

// The colours are middle shades of the 256, which read on dark and light backgrounds alike.
const CODES: Record<Tone, { colour: string; mono?: string }> = {
  plain: { colour: '' },
  dim: { colour: '2', mono: '2' },
  strong: { colour: '1', mono: '1' },
  emphasis: { colour: '3', mono: '3' },
  code: { colour: '38;5;67' },
  heading: { colour: '1;38;5;68', mono: '1;4' },
  waiting: { colour: '38;5;172', mono: '1' },
  failed: { colour: '38;5;167', mono: '1' },
  working: { colour: '38;5;68' },
  done: { colour: '38;5;71' },
  marker: { colour: '1;38;5;202', mono: '7' },
  added: { colour: '38;5;71' },
  removed: { colour: '38;5;167' },
  cursor: { colour: '7', mono: '7' },
  'added-word': { colour: '1;4;38;5;71', mono: '1;4' },
  'removed-word': { colour: '1;4;38;5;167', mono: '1;4' },
  allow: { colour: '1;38;5;16;48;5;114', mono: '1;7' },
  deny: { colour: '1;38;5;16;48;5;174', mono: '1;7' },
};

export function paint(line: Line, hasColour: boolean): string {
  return line
    .map(({ text, tone, sgr }) => {
      const code = hasColour ? CODES[tone].colour || sgr : CODES[tone].mono;
      return code && text ? `\x1b[${code}m${text}\x1b[0m` : text;
    })
    .join('');
}
