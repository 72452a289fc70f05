// Adds a host to the text of a valid settings file, and takes one out. Comments and spacing stay.
import type { Route } from '../../settings/schema.ts';
import { appendMember, appendObject, removeMember } from '../../setup/json-edits.ts';
import { findMember, listMembers, parseSettings } from '../../setup/json-file.ts';

const parse = (text: string) => parseSettings('the settings', text, { allowTrailingComma: true });

export function withHost(before: string, name: string, route: Route): string {
  const text = withoutHost(before, name);
  const root = parse(text);
  if (!root) return withHost(appendObject(text), name, route);
  const hosts = findMember(root, 'hosts');
  return hosts ? appendMember(text, hosts, route, name) : appendMember(text, root, { [name]: route }, 'hosts');
}

/** Takes the host out of every `hosts` block, since repeated blocks are merged. */
export function withoutHost(text: string, name: string): string {
  const blocks = listMembers(parse(text)).filter(({ key }) => key === 'hosts');
  const route = blocks.map(({ value }) => findMember(value, name)).find(Boolean);
  return route ? withoutHost(removeMember(text, route), name) : text;
}
