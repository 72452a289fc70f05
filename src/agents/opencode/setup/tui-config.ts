// The plugin's entry in the text of OpenCode's tui.json.
import { homedir } from 'node:os';
import { pathToFileURL } from 'node:url';
import type { Node } from 'jsonc-parser';
import { SHARE_FOLDER } from '../../../hooks/installed.ts';
import { appendMember, appendObject, EMPTY_OBJECT, removeMember } from '../../../setup/json-edits.ts';
import { expectType, findMember, listItems, parseSettings } from '../../../setup/json-file.ts';
import { sharePath } from '../../../setup/share-folder.ts';
import type { Editor } from '../../../setup/user-file.ts';
import { PLUGIN_FILE } from '../config.ts';

const FROM_HOME = `/${SHARE_FOLDER}/${PLUGIN_FILE}`;

/** Whatever its name, the file may have comments and trailing commas. */
export const DIALECT = { allowTrailingComma: true };

export function editConfig(path: string): Editor {
  const entry = nameEntry();
  const parse = (text: string) => parseSettings(path, text, DIALECT);
  const findOurs = (text: string) => listItems(findMember(parse(text), 'plugin')).find(isOurs);
  return {
    path,
    snippet: `{ "plugin": ${JSON.stringify([entry])} }`,
    emptyText: EMPTY_OBJECT,
    hasOurs: (text) => Boolean(findOurs(text)),
    add(before) {
      if (findOurs(before)) return before;
      const root = parse(before);
      if (!root) return editConfig(path).add(appendObject(before));
      const list = findMember(root, 'plugin');
      if (!list) return appendMember(before, root, [entry], 'plugin');
      return appendMember(before, expectType(path, before, list, 'array'), entry);
    },
    remove(start, original = '') {
      const hadList = findMember(parse(original), 'plugin');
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

/**
 * `{env:HOME}` suits a file that several machines share. But OpenCode puts the value into the JSON unescaped, so a
 * home that needs escapes is written out as a URL.
 */
const nameEntry = () =>
  /["\\\n\t]/.test(homedir()) ? pathToFileURL(sharePath(PLUGIN_FILE)).href : `{env:HOME}${FROM_HOME}`;

const isOurs = ({ value }: Node) => typeof value === 'string' && value.endsWith(FROM_HOME);
