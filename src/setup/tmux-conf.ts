// beckon's one line in the user's tmux configuration.
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { SHARE_FOLDER } from '../hooks/installed.ts';
import { attempt } from '../system/errors.ts';
import { configHome } from '../system/paths.ts';
import { readPlaces } from './places.ts';
import type { Editor } from './user-file.ts';

// It names no path of this machine, so that it can go into dotfiles, and -q keeps it silent where beckon is missing.
export const LINE = `source-file -q ~/${SHARE_FOLDER}/tmux.conf # beckon`;

// oh-my-tmux also runs its files as `cut -c3- FILE | sh`. To the shell, all from this first line down to "# EOF" is a
// here-document, and the rest is code.
const SCRIPT_START = /^# : *<< *['"]?EOF\b/;
const SCRIPT_END = /^# EOF\s*$/;

/** Where tmux looks, in its order. It reads all that exist. */
export function listTmuxConfs(): string[] {
  const folders = [configHome(), join(homedir(), '.config')];
  return [...new Set([join(homedir(), '.tmux.conf'), ...folders.map((folder) => join(folder, 'tmux/tmux.conf'))])];
}

export function findTmuxConf(): string {
  const existing = listTmuxConfs().filter((path) => peek(path) !== undefined);
  const paths = existing.map(fileForLine);
  return paths.find(hasLine) ?? paths[0] ?? join(homedir(), '.tmux.conf');
}

export function listConfsWithLine(): string[] {
  const usual = listTmuxConfs().flatMap((path) => [path, `${path}.local`]);
  return [...new Set([...usual, ...(readPlaces().tmux ?? [])])].filter(hasLine);
}

export const hasLine = (path: string) => hasOurs(peek(path) ?? '');

/** Whether a shell would take the line in this file for a command. */
export const isLineRunAsScript = (path: string) => isBelowScriptEnd(splitLines(peek(path) ?? ''));

export const editTmuxConf = (path: string): Editor => ({ path, snippet: LINE, emptyText: '', hasOurs, add, remove });

function add(text: string): string {
  if (hasOurs(text)) return isBelowScriptEnd(splitLines(text)) ? add(remove(text)) : text;
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const lines = splitLines(text);
  const place = findPlace(lines);
  if (place < lines.length) return lines.toSpliced(place, 0, LINE + newline).join('');
  return text === '' || text.endsWith('\n') ? text + LINE + newline : text + newline + LINE;
}

function remove(text: string): string {
  const lines = splitLines(text);
  const kept = lines.filter((line) => !isOurs(line)).join('');
  // A file that had no final line break gets none back.
  return lines.at(-1) === LINE ? kept.replace(/\r?\n$/, '') : kept;
}

/** The last place where tmux reads the line as a command of its own, and no shell reads it at all. */
function findPlace(lines: string[]): number {
  let place = findScriptEnd(lines);
  // oh-my-tmux's warning about "the following line" must stay just above "# EOF".
  if (place < lines.length && lines[place - 1]?.startsWith('# # ')) place--;
  // A line that ends in a backslash goes on in the next one.
  while (/(?<!\\)(?:\\\\)*\\\n?$/.test(lines[place - 1] ?? '')) place--;
  return place;
}

function findScriptEnd(lines: string[]): number {
  const end = SCRIPT_START.test(lines[0] ?? '') ? lines.findIndex((line) => SCRIPT_END.test(line)) : -1;
  return end < 0 ? lines.length : end;
}

/** oh-my-tmux's own file is a link into its clone. It sources a `.local` one for the user's settings. */
export function fileForLine(path: string): string {
  const text = peek(path) ?? '';
  return SCRIPT_START.test(text) && /TMUX_CONF_LOCAL|tmux\.conf\.local/.test(text) ? `${path}.local` : path;
}

/** Reads a file in any encoding, and never throws. If the file is to be edited, that reports what is wrong with it. */
const peek = (path: string) => attempt(() => readFileSync(path, 'utf8'));

const splitLines = (text: string) => (text ? text.split(/(?<=\n)/) : []);
const isOurs = (line: string) => line.trim() === LINE;
const hasOurs = (text: string) => splitLines(text).some(isOurs);
const isBelowScriptEnd = (lines: string[]) => lines.slice(findScriptEnd(lines)).some(isOurs);
