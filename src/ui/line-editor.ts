import type { Input } from './input.ts';

const LONGEST_LINE = 1000;

/** The text after a key or paste, or undefined if the input is not an edit. */
export function editLine(text: string, input: Input): string | undefined {
  if (input.kind === 'paste') return (text + input.text.replace(/\s+/g, ' ')).slice(0, LONGEST_LINE);
  if (input.kind !== 'key') return undefined;
  if (input.isCharacter) return text.length < LONGEST_LINE ? text + input.name : text;
  if (input.name === 'backspace') return text.replace(/\P{M}?\p{M}*$/u, '');
  if (input.name === 'ctrl-w') return text.trimEnd().replace(/\S*$/, '');
  return input.name === 'ctrl-u' ? '' : undefined;
}
