import stringWidth, { type Options } from 'string-width';
import { SIMPLE } from './simple.ts';

const ALL_SIMPLE = new RegExp(`^[${SIMPLE}]*$`);
// biome-ignore lint/suspicious/noControlCharactersInRegex: Ink measures rows with their colours.
const COLOURS = /\x1b\[[\d;]*m/g;

export default function quickWidth(text: string, options?: Options): number {
  const bare = text.replace(COLOURS, '');
  return !options && ALL_SIMPLE.test(bare) ? bare.length : stringWidth(text, options);
}
