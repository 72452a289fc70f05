// Adds and removes one member of a JSON text, in the text's own style. jsonc-parser's `modify` reformats the lines
// around an edit, so taking an addition out again would not give back the same bytes.
import { applyEdits, createScanner, type Node } from 'jsonc-parser';

export const EMPTY_OBJECT = '{}\n';

/** For a text that holds nothing but space and comments. */
export const appendObject = (text: string) => `${text}${/[^\n\uFEFF]$/.test(text) ? '\n' : ''}${EMPTY_OBJECT}`;

/** Adds `value` at the end of an array, or of an object under `key`. */
export function appendMember(text: string, container: Node, value: unknown, key?: string): string {
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const unit = /[\r\n]([ \t]+)"/.exec(text)?.[1] ?? '  ';
  const render = (indent?: string) => {
    const name = key === undefined ? '' : `${JSON.stringify(key)}:`;
    if (indent === undefined) return name + JSON.stringify(value);
    return `${name} ${JSON.stringify(value, null, unit)}`.trimStart().replaceAll('\n', newline + indent);
  };

  const last = container.children?.at(-1);
  if (last) {
    const space = text.slice(text.slice(0, last.offset).trimEnd().length, last.offset);
    const content = `,${space}${render(/[\r\n]/.test(space) ? indentAt(text, last.offset) : undefined)}`;
    return applyEdits(text, [{ offset: endOf(last), length: 0, content }]);
  }
  const outer = indentAt(text, container.offset);
  const isOneLine = container.parent && !/[\r\n]/.test(text.trim());
  const content = isOneLine ? render() : newline + outer + unit + render(outer + unit) + newline + outer;
  // Comments in an empty container stay, after the new member.
  if (text.slice(container.offset + 1, endOf(container) - 1).trim())
    return applyEdits(text, [{ offset: container.offset + 1, length: 0, content: content.trimEnd() }]);
  return applyEdits(text, [{ offset: container.offset + 1, length: container.length - 2, content }]);
}

/** `value` is an item of an array, or the value of a property. Comments beside it stay. */
export function removeMember(text: string, value: Node): string {
  const member = value.parent?.type === 'property' ? value.parent : value;
  const container = member.parent ?? member;
  const siblings = container.children ?? [];
  const index = siblings.indexOf(member);
  const previous = siblings[index - 1];
  const next = siblings[index + 1];
  const cut = (offset: number, end: number) => ({ offset, length: end - offset, content: '' });
  // The cut takes in the comma before the member, or else the one after it, or else all that the container holds.
  const span = () => {
    if (previous) return { start: endOf(previous), end: endOf(member) };
    if (next) return { start: member.offset, end: next.offset };
    return { start: container.offset + 1, end: endOf(container) - 1 };
  };
  const { start, end } = span();
  const hasComment = `${text.slice(start, member.offset)}${text.slice(endOf(member), end)}`.includes('/');
  if (!hasComment) return applyEdits(text, [cut(start, end)]);
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(previous ?? member));
  scanner.scan();
  const comma = scanner.getTokenOffset();
  // The space before an only member goes too, since `appendMember` put it there.
  const from = previous || next || text.slice(start, member.offset).trim() ? member.offset : start;
  const commas = text[comma] === ',' ? [cut(comma, comma + 1)] : [];
  return applyEdits(text, [cut(from, endOf(member)), ...commas]);
}

const endOf = (node: Node) => node.offset + node.length;

function indentAt(text: string, offset: number): string {
  const lineStart = Math.max(text.lastIndexOf('\n', offset), text.lastIndexOf('\r', offset)) + 1;
  return /^[ \t]*/.exec(text.slice(lineStart, offset))?.[0] ?? '';
}
