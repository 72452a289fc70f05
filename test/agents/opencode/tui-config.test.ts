import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { editConfig } from '../../../src/agents/opencode/setup/tui-config.ts';

const ENTRY = '../../.local/share/beckon';
const { add, remove, hasOurs } = editConfig(join(homedir(), '.config/opencode/tui.json'));

function read(text: string) {
  const errors = [];
  const value = parse(text.replace('\uFEFF', ''), errors, { allowTrailingComma: true, allowEmptyContent: true });
  expect(errors).toEqual([]);
  return value ?? {};
}

const commentsOf = (text: string) => text.match(/\/\/ \w+|\/\* \w+ \*\//g);

test.each([
  '',
  '// only',
  '{}',
  '{ // empty\n}\n',
  '\uFEFF{\r\n\t"theme": "nord" // dark\r\n}\r\n',
  '{"plugin":[]}',
  '{\n  "plugin": [\n    // off\n  ],\n}\n',
  '{\n  /* mine */ "plugin": ["a", ["./b.js", { "on": true }], /* last */],\n}',
])('the plugin goes into %j once and comes out again, and nothing else changes', (before) => {
  const after = add(before);
  const old = read(before);
  expect(read(after)).toEqual({ ...old, plugin: [...(old.plugin ?? []), ENTRY] });
  expect([add(after), hasOurs(after), commentsOf(after)]).toEqual([after, true, commentsOf(before)]);
  const restored = remove(after, before);
  expect([read(restored), commentsOf(restored)]).toEqual([old, commentsOf(before)]);
});

test('what the user has added beside it stays', () => {
  const text = add('{}\n').replace('beckon"', 'beckon", // why\n"theirs"');
  expect([read(remove(text, '{}\n')), commentsOf(remove(text, '{}\n'))]).toEqual([{ plugin: ['theirs'] }, ['// why']]);
});

test.each([
  ['{\n  "plugin": "x"\n}', 'tui.json, line 2, column 13: expected plugin to be an array'],
  ['{\n  "theme" 1\n}', 'tui.json, line 2, column 11: colon expected'],
  ['[]', 'expected the settings to be an object'],
])('%j is refused, with the place and the cause', (text, message) => expect(() => add(text)).toThrow(message));
