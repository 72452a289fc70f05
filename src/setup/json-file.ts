// Reads a JSON file of settings as a tree that knows the offset of each value in the text.
import { getNodePath, type Node, type ParseOptions } from 'jsonc-parser';
import { UserError } from '../system/errors.ts';
import { describePlace, parseJsonText, readTextFile } from '../system/files/text-file.ts';

/** Claude Code skips the whole file over a comment or a trailing comma. */
const STRICT: ParseOptions = { disallowComments: true };

/** Returns undefined for an empty text. Throws a UserError for anything else that is not a JSON object. */
export function parseSettings(path: string, text: string, dialect = STRICT): Node | undefined {
  const root = parseJsonText(path, text, dialect);
  return root && expectType(path, text, root, 'object');
}

export const readSettings = (path: string, dialect = STRICT) => parseSettings(path, readTextFile(path) ?? '', dialect);

export function expectType(path: string, text: string, node: Node, type: 'object' | 'array'): Node {
  if (node.type === type) return node;
  const name = getNodePath(node).join('.') || 'the settings';
  throw new UserError(`${describePlace(path, text, node.offset)}: expected ${name} to be an ${type}`);
}

export const listItems = (array: Node | undefined) => (array?.type === 'array' ? (array.children ?? []) : []);

export function listMembers(object: Node | undefined): { key: string; value?: Node }[] {
  const properties = object?.type === 'object' ? (object.children ?? []) : [];
  return properties.map(({ children }) => ({ key: children?.[0]?.value, value: children?.[1] }));
}

/** As in JSON.parse, the last of two equal keys counts. */
export const findMember = (object: Node | undefined, key: string) =>
  listMembers(object).findLast((member) => member.key === key)?.value;

/** `key` may lead through several objects, as `ui.theme` does. */
export const findSetting = (root: Node | undefined, key: string) => key.split('.').reduce(findMember, root);

export type SettingsFile = { name: string; root: Node | undefined };

/** The last of the files that has the key decides. Returns its name if it sets the key to `value`. */
export function findFileThatSets(files: SettingsFile[], key: string, value: boolean): string | undefined {
  const file = files.findLast(({ root }) => findSetting(root, key));
  return findSetting(file?.root, key)?.value === value ? file?.name : undefined;
}
