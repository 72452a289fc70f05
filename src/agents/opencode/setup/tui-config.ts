// The plugin's entry in the text of version 1's tui.json, or of version 2's cli.json.
import { basename, dirname, relative } from 'node:path';
import type { Node } from 'jsonc-parser';
import { appendMember, appendObject, EMPTY_OBJECT, removeMember } from '../../../setup/json-edits.ts';
import { expectType, findMember, listItems, parseSettings } from '../../../setup/json-file.ts';
import { sharePath } from '../../../setup/share-folder.ts';
import type { Editor } from '../../../setup/user-file.ts';

/** Whatever its name, the file may have comments and trailing commas. */
export const DIALECT = { allowTrailingComma: true };

/** Matches beckon's folder, or a file in it, however the way there is written. */
export const OWN_PATH = /\/share\/beckon(?:\/[\w.-]*)?(?="|$)/;

/** In version 2, these switch the plugin on and off. Once it is gone, the first would name a package on npm. */
const SWITCHES = ['beckon', '-beckon'];

export const isVersion2Config = (path: string) => basename(path) === 'cli.json';

/** The values in the file's list of plugins. */
export const listEntries = (path: string, text: string) => findEntries(path, text).map(({ value }): unknown => value);

/**
 * Both versions take a path from the file's own folder, which also suits a file that several machines share. Version 2
 * would take `{env:HOME}/…` for the name of a package, and report at each start that it failed.
 */
export const nameEntry = (path: string) => relative(dirname(path), sharePath()).replace(/^(?!\.\.\/)/, './');

export function editConfig(path: string): Editor {
  const entry = nameEntry(path);
  const key = nameList(path);
  const findOurs = (text: string) => findEntries(path, text).find(isOurs);
  const findOursOrSwitch = (text: string) =>
    findEntries(path, text).find((node) => isOurs(node) || (isVersion2Config(path) && SWITCHES.includes(node.value)));
  return {
    path,
    snippet: `{ "${key}": ${JSON.stringify([entry])} }`,
    emptyText: EMPTY_OBJECT,
    hasOurs: (text) => Boolean(findOurs(text)),
    add(before) {
      const ours = findOurs(before);
      if (ours?.value === entry) return before;
      if (ours) return before.slice(0, ours.offset) + JSON.stringify(entry) + before.slice(ours.offset + ours.length);
      const root = parseSettings(path, before, DIALECT);
      if (!root) return editConfig(path).add(appendObject(before));
      const list = findMember(root, key);
      if (!list) return appendMember(before, root, [entry], key);
      return appendMember(before, expectType(path, before, list, 'array'), entry);
    },
    remove(start, original = '') {
      const hadList = findList(path, original);
      let text = start;
      for (let ours = findOursOrSwitch(text); ours?.parent; ours = findOursOrSwitch(text)) {
        const { offset, length, children = [] } = ours.parent;
        const rest = text.slice(offset, ours.offset) + text.slice(ours.offset + ours.length, offset + length);
        const wasMadeForUs = !hadList && children.length === 1 && !rest.includes('/');
        text = removeMember(text, wasMadeForUs ? ours.parent : ours);
      }
      return text;
    },
  };
}

const nameList = (path: string) => (isVersion2Config(path) ? 'plugins' : 'plugin');

const findList = (path: string, text: string) => findMember(parseSettings(path, text, DIALECT), nameList(path));

const findEntries = (path: string, text: string) => listItems(findList(path, text));

const isOurs = ({ value }: Node) => typeof value === 'string' && OWN_PATH.test(value);
