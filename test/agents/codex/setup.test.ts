import { parse } from '@decimalturn/toml-patch';
import { expect, test } from 'vitest';
import { listHookEntries } from '../../../src/agents/claude/setup/entries.ts';
import { ENTRIES, editHooks } from '../../../src/agents/codex/setup/entries.ts';
import { editTitle } from '../../../src/agents/codex/setup/title.ts';
import { adviseOnMoved } from '../../../src/agents/codex/setup/trust.ts';
import { applyChanges } from '../../../src/setup/changes.ts';
import { editHookFile } from '../../../src/setup/hook-file.ts';
import { planAddition, planRemoval } from '../../../src/setup/user-file.ts';
import { sandbox } from '../../support/fixtures.mjs';

const CONFIG = '.codex/config.toml';
const title = editTitle('/codex');
const SHAPES = [
  ['a [tui] table', '# mine\n[tui]\ntheme = "dark" # why\n\n[other]\nsize = 1.0\n'],
  ['an empty [tui] table', '[tui]\n'],
  ['a dotted key', 'tui.theme = "dark"\n\n[other]\nmask = 0xff\n'],
  ['an inline table', 'tui = { theme = "dark" }\n'],
  ['only a subtable', '[tui.keymap]\nquit = "q"\n'],
  ['no [tui]', "model = 'm'\nday = 2026-01-02\nbig = 9007199254740993\n"],
  ['a BOM, tabs and CRLF', '\uFEFFmodel = "m"\r\n[tui]\r\n\ttheme = "dark"\r\n'],
];

test.each([
  ...SHAPES,
  ['no final newline', 'model = "m"'],
  ['mixed line ends', 'a = 1\r\nb = 2\n'],
  ['nothing', ''],
  ['no file', undefined],
])('with %s, only the title is added, once, and uninstall gives the same bytes back', (_, text) => {
  const box = sandbox();
  if (text !== undefined) box.write(CONFIG, text);
  const editor = editTitle(box.path('.codex'));
  applyChanges([planAddition(editor)]);
  const before = parse(text ?? '');
  const after = box.read(CONFIG);
  const terminal_title = expect.arrayContaining(['project-name', 'thread-id']);
  expect(parse(after)).toEqual({ ...before, tui: { ...before.tui, terminal_title } });
  expect(editor.add(after)).toBe(after);
  applyChanges([planRemoval(editor)]);
  expect(box.read(CONFIG)).toBe(text);
});

test.each(SHAPES)('with %s, what Codex has written since stays, and so does every other byte', (_, text) => {
  const trust = '\n[hooks.state."a:stop:0:0"]\ntrusted_hash = "sha256:0"\n'.replaceAll('\n', /\r?\n/.exec(text)[0]);
  expect(title.remove(title.add(text) + trust, text)).toBe(text + trust);
});

test('a title of the user’s own is neither changed nor removed', () => {
  const text = '[tui]\nterminal_title = ["model"]\n';
  expect([title.add(text), title.remove(text)]).toEqual([text, text]);
});

test.each([
  ['a = 1\nkey = "secret\n', /^\/codex\/config\.toml, line 2, column 14: Newline[^"]*$/],
  ['tui = 3\n', /expected tui to be a table/],
])('a config that is not understood is refused, with the place and the cause', (text, message) => {
  expect(() => title.add(text)).toThrow(message);
});

test('the entries never change, since Codex trusts them by their hash', () => {
  const script = '"$HOME/.local/share/beckon/hook.sh"';
  const command = (flags) => `[ -r ${script} ] && exec /bin/sh ${script} --agent=codex${flags}; exit 0`;
  expect(
    [...new Set([...ENTRIES.values()].map((entry) => JSON.stringify(entry)))].map((each) => JSON.parse(each)),
  ).toEqual([
    { type: 'command', command: command(' --no-wait'), async: true },
    { type: 'command', command: command(''), timeout: 30 },
    { type: 'command', command: command(' --no-wait') },
  ]);
});

test('entries imported from Claude Code are replaced, and the user’s hook that moves up is named', () => {
  const imported = JSON.parse(editHookFile('/claude', listHookEntries()).add(''));
  imported.hooks.Stop.push({ hooks: [{ type: 'command', command: 'say done' }] });
  const before = JSON.stringify(imported);
  const after = editHooks('/codex').add(before);
  expect([after.includes('child-of-claude'), after.split('--agent=codex').length - 1]).toEqual([false, ENTRIES.size]);
  expect(adviseOnMoved('/hooks.json', before, after)).toEqual([expect.stringContaining('your Stop hook "say done"')]);
  expect(adviseOnMoved('/hooks.json', after, editHooks('/codex').remove(after))).toEqual([]);
});
