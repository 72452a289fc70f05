import { expect, test } from 'vitest';
import { editSettings } from '../../../src/agents/gemini/setup/entries.ts';

const editor = editSettings('settings.json');
const OWN_HOOK = '{ "hooks": [{ "type": "command", "command": "say done" }] }';

test.each([
  '{}',
  '{\n  // Nothing yet.\n}\n',
  '// Mine.\n{\n  "ui": { "theme": "dark" } // At night.\n}\n',
  '{\r\n\t/* first */ "a": 1,\r\n\t// "b": 2,\r\n\t"c": "http://x.test"\r\n}',
  '{\n  "hooks": {\n    // "AfterAgent": []\n  }\n}\n',
  `{\n  "hooks": {\n    "AfterAgent": [\n      // Speaks.\n      ${OWN_HOOK} // Aloud.\n    ]\n  }\n}\n`,
])('the hooks go into %j once, keep every comment, and come out to the byte', (before) => {
  const after = editor.add(before);
  expect(after.match(/--agent=gemini/g)).toHaveLength(7);
  for (const comment of before.match(/\/\/ .*|\/\*.*\*\//g) ?? []) expect(after).toContain(comment);
  expect(editor.add(after)).toBe(after);
  expect(editor.remove(after, before)).toBe(before);
});

test('a trailing comma, which Gemini CLI refuses too, is named with its place', () => {
  expect(() => editor.add('{\n  "a": 1,\n}')).toThrow('settings.json, line 2, column 9: trailing comma');
});
