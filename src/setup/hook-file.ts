// beckon's hooks in the text of a JSON file that lists them by event, as most agents' settings do.
import { isDeepStrictEqual } from 'node:util';
import { getNodePath, type Node, type ParseOptions } from 'jsonc-parser';
import { type HookEntry, isBeckonCommand, isInstalledCommand } from '../hooks/installed.ts';
import { UserError } from '../system/errors.ts';
import { describePlace, parseJsonText } from '../system/files/text-file.ts';
import { appendMember, findMember, removeMember } from './json-edits.ts';
import type { Editor } from './user-file.ts';

export type FoundHook = { event: string; command: string; node: Node };

/** Claude Code skips the whole file over a comment or a trailing comma. */
const STRICT: ParseOptions = { disallowComments: true };
const EMPTY = '{}\n';
/** Each removal parses the text again. */
const MOST_REMOVALS = 200;

export function editHookFile(path: string, entries: Map<string, HookEntry>, dialect = STRICT): Editor {
  const parse = (text: string) => parseSettings(path, text, dialect);
  const isOurs = ({ command }: FoundHook) => isInstalledCommand(command);

  const removeWhere = (start: string, isUnwanted: (hook: FoundHook, all: FoundHook[]) => boolean, original?: Node) => {
    let text = start;
    for (let count = 0; count <= MOST_REMOVALS; count++) {
      const hooks = listHooks(parse(text));
      const hook = hooks.findLast((each) => isOurs(each) && isUnwanted(each, hooks));
      if (!hook) return text;
      text = removeMember(text, widen(hook, original));
    }
    throw new UserError(`${path} holds over ${MOST_REMOVALS} of beckon's hooks. Take the copies out by hand.`);
  };

  return {
    path,
    snippet: formatSnippet(entries),
    emptyText: EMPTY,
    hasOurs: (text) => listHooks(parse(text)).some(isOurs),
    add(before) {
      const start = before.trim() ? before : EMPTY;
      const isOutdated = (hook: FoundHook, all: FoundHook[]) =>
        !isDeepStrictEqual(entries.get(hook.event), readEntry(hook.node)) ||
        all.some((other) => other.event === hook.event && other.node.offset < hook.node.offset && isOurs(other));
      let text = removeWhere(start, isOutdated);
      for (const [event, entry] of entries) text = addHook(path, text, parse(text), event, entry);
      return text;
    },
    remove: (text, original) => removeWhere(text, () => true, original === undefined ? undefined : parse(original)),
  };
}

export function parseSettings(path: string, text: string, dialect = STRICT): Node | undefined {
  const root = parseJsonText(path, text, dialect);
  return root && expect(path, text, root, 'object');
}

/** Ours, and those written by hand. */
export function listHooks(root: Node | undefined): FoundHook[] {
  const events = findMember(root, 'hooks');
  return (events?.type === 'object' ? (events.children ?? []) : []).flatMap(({ children: [key, groups] = [] }) =>
    itemsOf(groups)
      .flatMap((group) => itemsOf(findMember(group, 'hooks')))
      .map((node) => ({ event: String(key?.value), command: String(findMember(node, 'command')?.value), node }))
      .filter(({ command }) => isBeckonCommand(command)),
  );
}

function formatSnippet(entries: Map<string, HookEntry>): string {
  const lines = [...entries].map(([event, entry]) => `    "${event}": ${JSON.stringify([{ hooks: [entry] }])}`);
  return `{\n  "hooks": {\n${lines.join(',\n')}\n  }\n}`;
}

function addHook(path: string, text: string, root: Node | undefined, event: string, entry: HookEntry): string {
  if (!root || listHooks(root).some((hook) => hook.event === event)) return text;
  const group = { hooks: [entry] };
  const events = findMember(root, 'hooks');
  if (!events) return appendMember(text, root, { [event]: [group] }, 'hooks');
  const groups = findMember(expect(path, text, events, 'object'), event);
  return groups
    ? appendMember(text, expect(path, text, groups, 'array'), group)
    : appendMember(text, events, [group], event);
}

/** The hook, with whatever was made only to hold it. An empty list or `hooks` that the original had stays. */
function widen({ node, event }: FoundHook, original: Node | undefined): Node {
  const group = node.parent?.parent?.parent;
  const groups = group?.parent;
  const events = groups?.parent?.parent;
  const originalEvents = findMember(original, 'hooks');
  if (!group || !groups || !events || node.parent?.children?.length !== 1) return node;
  if (groups.children?.length !== 1 || findMember(originalEvents, event)) return group;
  return events.children?.length !== 1 || originalEvents ? groups : events;
}

function expect(path: string, text: string, node: Node, type: 'object' | 'array'): Node {
  if (node.type === type) return node;
  const name = getNodePath(node).join('.') || 'the settings';
  throw new UserError(`${describePlace(path, text, node.offset)}: expected ${name} to be an ${type}`);
}

const itemsOf = (node: Node | undefined) => (node?.type === 'array' ? (node.children ?? []) : []);

const readEntry = (node: Node) =>
  Object.fromEntries((node.children ?? []).map(({ children: [key, value] = [] }) => [key?.value, value?.value]));
