import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listHookEntries } from '../../src/agents/claude/setup/entries.ts';
import { editHookFile } from '../../src/setup/hook-file.ts';
import { editTmuxConf } from '../../src/setup/tmux-conf.ts';

const editorFor = (version) => editHookFile('settings.json', listHookEntries(version));
const editor = editorFor('2.1.358');
const eventsOf = (text) => Object.keys(JSON.parse(text).hooks);
const own = { matcher: 'Bash', hooks: [{ type: 'command', command: 'say "done"' }] };

test('adding and removing gives back the same bytes, in any style', () => {
  const hooks = fc.dictionary(
    fc.constantFrom('Stop', 'PreToolUse', 'PreCompact'),
    fc.constantFrom([], [own], [own, own]),
  );
  const settings = fc.record({ model: fc.jsonValue(), hooks, env: fc.jsonValue() }, { requiredKeys: [] });
  const style = [
    fc.constantFrom('', '  ', '    ', '\t'),
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('', '\uFEFF'),
    fc.nat(2),
  ];
  const property = fc.property(settings, ...style, (value, indent, newline, bom, ends) => {
    const before = bom + (JSON.stringify(value, null, indent) + '\n'.repeat(ends)).replaceAll('\n', newline);
    const after = editor.add(before);
    const parsed = JSON.parse(after.slice(bom.length));
    for (const [event, entry] of listHookEntries('2.1.358'))
      expect(parsed.hooks[event]).toEqual([...(value.hooks?.[event] ?? []), { hooks: [entry] }]);
    if (before.includes('\r\n')) expect(after).not.toMatch(/[^\r]\n/);
    expect(editor.add(after)).toBe(after);
    expect(editor.remove(after, before)).toBe(before);
  });
  fc.assert(property);
});

test('additions follow the file’s indentation', () => {
  const after = editor.add(JSON.stringify({ hooks: { Stop: [own] } }, null, '\t'));
  expect(after).toBe(JSON.stringify(JSON.parse(after), null, '\t'));
});

test('a hook that the user put beside ours stays', () => {
  const settings = JSON.parse(editor.add('{}'));
  settings.hooks.Stop[0].hooks.push(own.hooks[0]);
  expect(JSON.parse(editor.remove(JSON.stringify(settings)))).toEqual({ hooks: { Stop: [{ hooks: own.hooks }] } });
});

test('a hand-written hook is neither doubled nor removed', () => {
  const Stop = [{ hooks: [{ type: 'command', command: 'beckon hook' }] }];
  const after = editor.add(JSON.stringify({ hooks: { Stop } }));
  expect(JSON.parse(after).hooks.Stop).toEqual(Stop);
  expect(JSON.parse(editor.remove(after))).toEqual({ hooks: { Stop } });
});

test('an event that Claude Code does not know is not registered, and goes after a downgrade', () => {
  expect(eventsOf(editor.add('{}'))).toContain('Interrupt');
  expect(eventsOf(editorFor('2.1.300').add(editor.add('{}')))).not.toContain('Interrupt');
  expect(eventsOf(editorFor(undefined).add('{}'))).not.toContain('StopFailure');
});

test('only PermissionRequest and Notification are synchronous', () => {
  const synchronous = [...listHookEntries('2.1.358')].filter(([, entry]) => !entry.async);
  expect(synchronous.map(([event, { timeout }]) => [event, timeout])).toEqual([
    ['PermissionRequest', 43_200],
    ['Notification', 5],
  ]);
});

test.each([
  ['{\n  "a": 1,\n}', 'line 2, column 9: trailing comma'],
  ['{\n  // why\n}', 'line 2, column 3: a comment'],
  ['[]', 'line 1, column 1: expected the settings to be an object'],
  ['{"hooks": []}', 'line 1, column 11: expected hooks to be an object'],
  ['{"hooks": {"Stop": {}}}', 'line 1, column 20: expected hooks.Stop to be an array'],
  ['['.repeat(100_000), 'nested too deeply'],
])('%.30j is refused', (text, message) => {
  expect(() => editor.add(text)).toThrow(message);
});

test.each(['', 'set -g mouse on', 'set -g mouse on\n', 'a\r\nb\r\n', 'a\r\nb', '\n\n'])(
  'tmux.conf %j gets one line, and loses it again',
  (before) => {
    const { add, remove, snippet } = editTmuxConf('tmux.conf');
    expect(
      add(add(before))
        .split(/\r?\n/)
        .filter((line) => line === snippet),
    ).toHaveLength(1);
    expect(remove(add(before))).toBe(before);
  },
);

test.each([
  ['set -g mouse on\nbind x \\\n  display x \\\n', 'set -g mouse on\nLINE\nbind x \\\n  display x \\\n'],
  ['# C:\\', 'LINE\n# C:\\'],
  ['bind \\\\\n', 'bind \\\\\nLINE\n'],
  ['# : << EOF\r\nset -g mouse on\r\n# EOF\r\n# "$@"', '# : << EOF\r\nset -g mouse on\r\nLINE\r\n# EOF\r\n# "$@"'],
  ['# EOF\n', '# EOF\nLINE\n'],
])('in tmux.conf %j the line goes where it is a command of its own', (before, after) => {
  const { add, remove, snippet } = editTmuxConf('tmux.conf');
  expect([add(before), remove(add(before))]).toEqual([after.replace('LINE', snippet), before]);
});
