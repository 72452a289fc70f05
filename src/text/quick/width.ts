import stringWidth, { type Options } from 'string-width';
import { SIMPLE, WIDE } from './simple.ts';

const ALL_SIMPLE = new RegExp(`^[${SIMPLE}]*$`);
const ALL_SIMPLE_OR_WIDE = new RegExp(`^[${SIMPLE}${WIDE}]*$`);
// string-width tries every emoji sequence, with an expression that takes tens of milliseconds to compile.
const LONE_EMOJI = /^(?!\p{Regional_Indicator})\p{Emoji_Presentation}$/u;
const WIDE_RUNS = new RegExp(`[${WIDE}]+`, 'g');
// biome-ignore lint/suspicious/noControlCharactersInRegex: Ink measures rows with their colours.
const COLOURS = /\x1b\[[\d;]*m/g;

// Other scripts and emoji repeat the same few graphemes, so their widths are remembered. V8 copies a substring of up to
// 12 characters, whereas a longer one would keep its whole parent string in memory.
const LONGEST_REMEMBERED = 12;
const MOST_REMEMBERED = 4000;
const remembered = new Map<string, number>();
const segmenter = new Intl.Segmenter();

export default function quickWidth(text: string, options?: Options): number {
  if (options) return stringWidth(text, options);
  const bare = text.replace(COLOURS, '');
  if (ALL_SIMPLE.test(bare)) return bare.length;
  if (ALL_SIMPLE_OR_WIDE.test(bare)) return 2 * bare.length - bare.replace(WIDE_RUNS, '').length;
  if (bare.includes('\x1b') || bare.includes('\x9b')) return stringWidth(text);
  const known = remembered.get(bare);
  if (known !== undefined) return known;
  let width = 0;
  for (const { segment } of segmenter.segment(bare)) width += measureGrapheme(segment);
  return width;
}

function measureGrapheme(grapheme: string): number {
  const width = remembered.get(grapheme) ?? (LONE_EMOJI.test(grapheme) ? 2 : stringWidth(grapheme));
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (grapheme.length <= LONGEST_REMEMBERED) remembered.set(grapheme, width);
  return width;
}
