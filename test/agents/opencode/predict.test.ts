// Each result is what OpenCode 1.18.33 makes of that request.
import { createTwoFilesPatch } from 'diff';
import { expect, test } from 'vitest';
import { findAskedAt } from '../../../src/agents/opencode/files/asked-at.ts';
import { project, toPatch } from '../predicting.mjs';

const toLf = (text) => text.replaceAll('\r\n', '\n');

/** The diff of an edit shows no CRs. No case here has an indent on every line, which OpenCode would strip. */
function edit(file, before, after, result, replaceAll = false) {
  const diff = createTwoFilesPatch('a', 'a', toLf(file), toLf(result));
  return { kind: 'edit', path: 'a', before, after, replaceAll, diff };
}

test.each([
  ['a\r\nb\r\nc\r\n', 'b', 'x\ny', 'a\r\nx\r\ny\r\nc\r\n'],
  ['a\r\nb\r\nc\r\n', '  b', 'x', 'a\r\nx\nc\r\n'],
  ['a; \n', 'a;\n\n', 'x', 'x'],
])('in %j, replacing %j with %j leaves %j', (file, before, after, result) => {
  expect(project('opencode', { a: file }).textAfter(edit(file, before, after, result), 'a')).toBe(result);
});

test.each([
  ['b\r\na\r\nc\r\n', ' a\n', 'a', 'b\r\na\nc\r\n', false],
  ['a\r\n\ta\r\n', '   a', 'x', 'x\n\tx\n', true],
])('there is no Allow where its diff cannot tell whether CRs go: in %j, %j for %j', (file, ...rest) => {
  expect(project('opencode', { a: file }).findings(edit(file, ...rest)).noAllow).toEqual(expect.any(String));
});

test.each([
  ['a\n\n', ['@@', '+x'], 'a\nx\n'],
  ['a\nb\n\n', ['@@', '-a', '+x'], 'x\nb\n'],
  ['a\r\nb\r\nc\r\n', ['@@', ' a', '-b', '+x'], 'a\nx\nc\r\n'],
  ['wait…\n', ['@@', '-wait...', '+go'], 'go\n'],
])('in %j, the chunks %j leave %j', (file, lines, result) => {
  const { path, textAfter } = project('opencode', { a: file });
  const files = [{ kind: 'update', path: path('a'), diff: createTwoFilesPatch('a', 'a', file, result) }];
  expect(textAfter({ kind: 'patch', patch: toPatch('*** Update File: a', ...lines), files }, 'a')).toBe(result);
});

test('the time at which a permission was asked for is read from its id', () => {
  const askedAt = 1_798_582_681_234;
  expect(findAskedAt('per_2c3e1be92001Ab3dEf6hIj9lMn', askedAt + 60_000)).toBe(askedAt);
});
