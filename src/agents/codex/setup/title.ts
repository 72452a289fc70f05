// `tui.terminal_title` in Codex's config.toml. With the thread's id in it, a pane can be matched to its session.
import { isDeepStrictEqual } from 'node:util';
import { parse, patch } from '@decimalturn/toml-patch';
import type { Editor } from '../../../setup/user-file.ts';
import { messageOf, UserError } from '../../../system/errors.ts';
import { configPath } from '../folder.ts';

/** Codex's default title, with the thread's id added. */
const TITLE = ['activity', 'thread-name', 'project-name', 'thread-id'];
const ID_ITEMS = ['thread-id', 'session-id'];

type Config = { tui?: Record<string, unknown> };

/** A title of the user's own is left as it is. */
export function editTitle(folder: string): Editor {
  const path = configPath(folder);
  const hasOurs = (text: string) => isDeepStrictEqual(readTitle(path, text), TITLE);
  return {
    path,
    snippet: `[tui]\nterminal_title = ${JSON.stringify(TITLE)}`,
    emptyText: '',
    hasOurs,
    add(text) {
      const config = readConfig(path, text);
      if (config.tui?.terminal_title !== undefined) return text;
      config.tui = Object.assign(config.tui ?? {}, { terminal_title: TITLE });
      return rewrite(path, text, config);
    },
    remove(text, original = '') {
      const config = readConfig(path, text);
      if (!hasOurs(text)) return text;
      delete config.tui?.terminal_title;
      if (Object.keys(config.tui ?? {}).length === 0 && !readConfig(path, original).tui) delete config.tui;
      return rewrite(path, text, config);
    },
  };
}

export const readTitle = (path: string, text: string) => readConfig(path, text).tui?.terminal_title;

export const hasThreadId = (title: unknown) => Array.isArray(title) && title.some((item) => ID_ITEMS.includes(item));

function readConfig(path: string, text: string): Config {
  let config: Config;
  try {
    config = parse(text);
  } catch (error) {
    // The rest of the message quotes the line, which may hold a key.
    const { line = 1, column = 0 } = error as { line?: number; column?: number };
    throw new UserError(`${path}, line ${line}, column ${column + 1}: ${messageOf(error).split('\n').at(-1)}`);
  }
  const { tui = {} } = config;
  if (typeof tui !== 'object' || Array.isArray(tui) || tui instanceof Date)
    throw new UserError(`${path}: expected tui to be a table`);
  return config;
}

function rewrite(path: string, text: string, config: Config): string {
  const changed = patch(text, config);
  // Cloning drops the prototypes, in which parsed and written tables differ.
  if (isDeepStrictEqual(structuredClone(readConfig(path, changed)), structuredClone(config))) return changed;
  throw new UserError(`${path}: tui.terminal_title cannot be changed without changing something else`);
}
