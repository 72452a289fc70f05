import { mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { home, runCure, SETTINGS } from '../support/home.mjs';

const PLUGIN = '.claude/skills/beckon-follow-ups';

/** With a Claude Code that lists the plugin as `plugins.json` says. */
function homeWithMods() {
  const box = home();
  box.program('claude', '[ "$1" = plugin ] && exec cat "$HOME/plugins.json"; echo "2.1.358 (Claude Code)"');
  const list = (fields) => box.write('plugins.json', JSON.stringify([{ id: 'beckon@skills-dir', ...fields }]));
  list({ enabled: true });
  return { box, list };
}

test('the plugin comes only when asked for, adds no hook, and leaves a linked skills folder as it was', async () => {
  const { box } = homeWithMods();
  const original = '\uFEFF{\r\n\t"model": "opus"\r\n}';
  box.write(SETTINGS, original);
  mkdirSync(box.path('dotfiles'));
  symlinkSync(box.path('dotfiles'), box.path('.claude/skills'));
  await box.beckon('install');
  const withHooks = box.read(SETTINGS);
  expect([readdirSync(box.path('dotfiles')), readdirSync(box.runtime).includes('running')]).toEqual([[], false]);

  expect((await box.beckon('install', '--follow-ups')).stdout).toMatch(/reload-plugins[\s\S]*✓ plugin/);
  expect([box.read(SETTINGS), JSON.parse(box.read(`${PLUGIN}/hooks/hooks.json`))]).toEqual([
    withHooks,
    { modules: ['./register.js'] },
  ]);
  await box.beckon('uninstall');
  expect([box.read(SETTINGS), readdirSync(box.path('.claude/skills'))]).toEqual([original, []]);
  expect(box.read('.local/state/beckon')).toBeUndefined();
});

test('doctor names what stands in the way of a form or a prompt', async () => {
  const { box, list } = homeWithMods();
  box.configure({ answers: { forms: true } });
  await box.beckon('install', '--follow-ups');
  const doctor = async () => (await box.beckon('doctor')).stdout;
  const settings = JSON.parse(box.read(SETTINGS));
  settings.hooks.PermissionRequest[0].matcher = 'Bash|AskUserQuestion';
  box.write(SETTINGS, JSON.stringify(settings));
  rmSync(box.path(PLUGIN, 'hooks'), { recursive: true });
  const report = await doctor();
  expect(report).toMatch(/✗ forms .*does not run for ExitPlanMode/);

  await runCure(box, report, /✗ plugin .*missing or outdated/);
  await box.session('api').send('SessionStart');
  expect(await doctor()).toMatch(/✓ plugin.*\n! next prompt +the plugin does not answer in api/);
  list({ enabled: false });
  expect(await doctor()).toMatch(/✗ plugin +it is turned off/);
});
