// beckon's one line in the user's tmux configuration.
import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { SHARE_FOLDER } from '../hooks/installed.ts';
import { configHome } from '../system/paths.ts';
import type { Editor } from './user-file.ts';

// It names no path of this machine, so that it can go into dotfiles, and -q keeps it silent where beckon is missing.
const LINE = `source-file -q ~/${SHARE_FOLDER}/tmux.conf # beckon`;

/** Where tmux looks, in its order. It reads all that exist. */
export function listTmuxConfs(): string[] {
  const folders = [configHome(), join(homedir(), '.config')];
  return [...new Set([join(homedir(), '.tmux.conf'), ...folders.map((folder) => join(folder, 'tmux/tmux.conf'))])];
}

export function findTmuxConf(): string {
  const existing = listTmuxConfs().filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  return existing.find((path) => readFileSync(path).includes(LINE)) ?? existing[0] ?? join(homedir(), '.tmux.conf');
}

export function editTmuxConf(path: string): Editor {
  const hasOurs = (text: string) => text.split('\n').some((line) => line.trim() === LINE);
  return {
    path,
    snippet: LINE,
    emptyText: '',
    hasOurs,
    add(text) {
      if (hasOurs(text)) return text;
      const newline = text.includes('\r\n') ? '\r\n' : '\n';
      return text === '' || text.endsWith('\n') ? text + LINE + newline : text + newline + LINE;
    },
    remove(text) {
      const lines = text.split(/(?<=\n)/);
      const kept = lines.filter((line) => line.trim() !== LINE).join('');
      // A file that had no final line break gets none back.
      return lines.at(-1) === LINE ? kept.replace(/\r?\n$/, '') : kept;
    },
  };
}
