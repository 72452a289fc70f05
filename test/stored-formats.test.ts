// What users of 0.1 have on disk. Every later release must open these as they are, so they are never edited.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { listHookEntries } from '../src/agents/claude/setup/entries.ts';
import { loadSettings } from '../src/settings/load.ts';
import { editHookFile } from '../src/setup/hook-file.ts';
import { editTmuxConf } from '../src/setup/tmux-conf.ts';

const pathOf = (name) => fileURLToPath(new URL(`fixtures/stored-0.1/${name}`, import.meta.url));
const read = (name) => readFileSync(pathOf(name), 'utf8');

test('a config file opens whole', () => {
  expect(loadSettings(pathOf('config.json')).settings).toMatchObject(JSON.parse(read('config.json')));
});

test('the hooks in settings.json and the line in tmux.conf are known as beckon’s', () => {
  expect(editHookFile('settings.json', listHookEntries()).remove(read('settings.json'))).toBe('{}\n');
  expect(editTmuxConf('tmux.conf').remove(read('tmux.conf'))).toBe('');
});
