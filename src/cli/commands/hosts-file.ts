// Adds a host to the text of a valid settings file, and takes one out. Comments and spacing stay.
import type { Route } from '../../settings/schema.ts';
import { appendMember, findMember, removeMember } from '../../setup/json-edits.ts';
import { parseJsonText } from '../../system/files/text-file.ts';

const parse = (text: string) => parseJsonText('the settings', text, { allowTrailingComma: true });

export function withHost(before: string, name: string, route: Route): string {
  const text = withoutHost(before, name);
  const root = parse(text);
  if (!root) return withHost(`${text}${/[^\n\uFEFF]$/.test(text) ? '\n' : ''}{}\n`, name, route);
  const hosts = findMember(root, 'hosts');
  return hosts ? appendMember(text, hosts, route, name) : appendMember(text, root, { [name]: route }, 'hosts');
}

/** From every `hosts` block, since repeated ones are merged. */
export function withoutHost(text: string, name: string): string {
  const blocks = parse(text)?.children?.filter(({ children }) => children?.[0]?.value === 'hosts') ?? [];
  const [route] = blocks.flatMap(({ children }) => findMember(children?.[1], name) ?? []);
  return route ? withoutHost(removeMember(text, route), name) : text;
}
