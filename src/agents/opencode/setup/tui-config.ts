// The plugin's entry in the text of OpenCode's tui.json.
import { homedir } from 'node:os';
import { pathToFileURL } from 'node:url';
import type { Node } from 'jsonc-parser';
import { SHARE_FOLDER } from '../../../hooks/installed.ts';
import { parseSettings } from '../../../setup/hook-file.ts';
import { appendMember, findMember, removeMember } from '../../../setup/json-edits.ts';
import { sharePath } from '../../../setup/share-folder.ts';
import type { Editor } from '../../../setup/user-file.ts';
import { UserError } from '../../../system/errors.ts';
import { describePlace } from '../../../system/files/text-file.ts';
import { PLUGIN_FILE } from '../config.ts';

const EMPTY = '{}\n';
const FROM_HOME = `/${SHARE_FOLDER}/${PLUGIN_FILE}`;

/** Whatever its name, the file may have comments and trailing commas. */
export const parseConfig = (path: string, text: string) => parseSettings(path, text, { allowTrailingComma: true });

export function editConfig(path: string): Editor {
  const entry = nameEntry();
  const findOurs = (text: string) => listEntries(parseConfig(path, text)).find(isOurs);
  return {
    path,
    snippet: `{ "plugin": ${JSON.stringify([entry])} }`,
    emptyText: EMPTY,
    hasOurs: (text) => Boolean(findOurs(text)),
    add(before) {
      if (findOurs(before)) return before;
      const text = parseConfig(path, before) ? before : `${before}${/[^\n\uFEFF]$/.test(before) ? '\n' : ''}${EMPTY}`;
      const root = parseConfig(path, text) as Node;
      const list = findMember(root, 'plugin');
      if (!list) return appendMember(text, root, [entry], 'plugin');
      if (list.type === 'array') return appendMember(text, list, entry);
      throw new UserError(`${describePlace(path, text, list.offset)}: expected plugin to be an array`);
    },
    remove(start, original = '') {
      const hadList = findMember(parseConfig(path, original), 'plugin');
      let text = start;
      for (let ours = findOurs(text); ours?.parent; ours = findOurs(text)) {
        const { offset, length, children = [] } = ours.parent;
        const rest = text.slice(offset, ours.offset) + text.slice(ours.offset + ours.length, offset + length);
        const wasMadeForUs = !hadList && children.length === 1 && !rest.includes('/');
        text = removeMember(text, wasMadeForUs ? ours.parent : ours);
      }
      return text;
    },
  };
}

/** A variable suits a file that several machines share. OpenCode puts its value into the JSON unescaped. */
const nameEntry = () =>
  /["\\\n\t]/.test(homedir()) ? pathToFileURL(sharePath(PLUGIN_FILE)).href : `{env:HOME}${FROM_HOME}`;

function listEntries(root: Node | undefined): Node[] {
  const list = findMember(root, 'plugin');
  return (list?.type === 'array' && list.children) || [];
}

const isOurs = ({ value }: Node) => typeof value === 'string' && value.endsWith(FROM_HOME);
