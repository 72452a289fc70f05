// Tones as escape sequences. They are painted here, not by Ink, whose colour level is one for the whole process.
import type { Line, Tone } from '../../text/cells.ts';

// Middle shades of the 256, which read on dark and light backgrounds alike.
const COLOURED: Record<Tone, string> = {
  plain: '',
  dim: '2',
  strong: '1',
  emphasis: '3',
  code: '38;5;67',
  heading: '1;38;5;68',
  waiting: '38;5;172',
  failed: '38;5;167',
  working: '38;5;68',
  done: '38;5;71',
  marker: '1;38;5;202',
  added: '38;5;71',
  removed: '38;5;167',
  cursor: '7',
  'added-word': '1;4;38;5;71',
  'removed-word': '1;4;38;5;167',
  allow: '1;38;5;16;48;5;114',
  deny: '1;38;5;16;48;5;174',
};

const UNCOLOURED: Partial<Record<Tone, string>> = {
  dim: '2',
  strong: '1',
  emphasis: '3',
  heading: '1;4',
  waiting: '1',
  failed: '1',
  marker: '7',
  cursor: '7',
  'added-word': '1;4',
  'removed-word': '1;4',
  allow: '1;7',
  deny: '1;7',
};

export function paint(line: Line, hasColour: boolean): string {
  const codes = hasColour ? COLOURED : UNCOLOURED;
  return line
    .map(({ text, tone, sgr }) => {
      const code = hasColour && sgr && tone === 'plain' ? sgr : codes[tone];
      return code && text ? `\x1b[${code}m${text}\x1b[0m` : text;
    })
    .join('');
}
