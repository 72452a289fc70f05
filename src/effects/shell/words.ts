// What can be known about a command's words without running anything.
import type { CommandArgument, WordPart } from 'unbash';
import { UnsureError } from './parse.ts';

export type Argument = {
  /** The word as it was written. */
  text: string;
  /** What the program receives, unless that depends on an expansion. */
  value: string | undefined;
  /** False if it may expand to several words, or to none. */
  isOneWord: boolean;
  start: number;
  end: number;
};

const SYSTEM_FOLDER = /^(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/s?bin\/$/;
const PROGRAM_NAME = /^(?:\w[\w.+-]{0,59}|[[:.])$/;
const HOME_OR_PWD = /^\$\{?(?:HOME|PWD)\}?$/;

export const toSet = (list: string) => new Set(list.split(' '));

export function readArgument(word: CommandArgument): Argument {
  const { text, pos: start, end } = word;
  if (word.type === 'Assignment') return { text, value: undefined, isOneWord: true, start, end };
  const parts = word.parts ?? [];
  return { text, value: parts.every(isFixed) ? word.value : undefined, isOneWord: parts.every(isOneWord), start, end };
}

export function requireValue(argument: Argument | undefined): string {
  if (argument?.value === undefined) throw new UnsureError();
  return argument.value;
}

/** A program's base name, and whether it is run from outside the system's folders. Throws if that is not known. */
export function readProgram({ text, value, isOneWord }: Argument): { name: string; isForeign: boolean } {
  // In `"$dir/build.sh"` only the folder is unknown.
  const path = value ?? (isOneWord ? /\/[\w.+-]+(?="?$)/.exec(text)?.[0] : undefined) ?? '';
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const name = path.slice(folder.length);
  if (!PROGRAM_NAME.test(name) || text.includes('://')) throw new UnsureError();
  return { name: name === '.' ? 'source' : name, isForeign: folder !== '' && !SYSTEM_FOLDER.test(folder) };
}

function isFixed(part: WordPart): boolean {
  if (part.type === 'DoubleQuoted') return part.parts.every(isFixed);
  return part.type === 'Literal' || part.type === 'SingleQuoted' || part.type === 'AnsiCQuoted';
}

function isOneWord(part: WordPart): boolean {
  if (part.type === 'DoubleQuoted') return part.parts.every((inner) => isFixed(inner) || !inner.text.includes('@'));
  return isFixed(part) || HOME_OR_PWD.test(part.text);
}
