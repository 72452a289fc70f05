// The package, installed from git by each of npm's routes. Its build needs the registry.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.mjs';
import { expectMainJob } from '../support/main-job.mjs';
import { createRepository, npm } from '../support/package.mjs';

const SLOW = 600_000;

const gitUrl = async (box) => `git+file://${await createRepository(box)}`;

test('a git dependency of another project does the main job', { timeout: SLOW }, async () => {
  const box = sandbox({ launcher: null });
  const project = dirname(box.write('project/package.json', '{}'));
  expect(await npm(project, 'install', await gitUrl(box))).toMatchObject({ exitCode: 0 });
  box.launcher = join(project, 'node_modules/.bin/beckon');
  await expectMainJob(box);
});

test('a global install from git with --install-links does the main job', { timeout: SLOW }, async () => {
  const box = sandbox({ launcher: null });
  const args = ['install', '--global', '--prefix', box.root, '--install-links', await gitUrl(box)];
  expect(await npm(box.home, ...args)).toMatchObject({ exitCode: 0 });
  await expectMainJob(box);
});

test('a plain global install from git either works or says why not', { timeout: SLOW }, async () => {
  const box = sandbox({ launcher: null });
  const { exitCode, stderr } = await npm(box.home, 'install', '--global', '--prefix', box.root, await gitUrl(box));
  if (exitCode === 0) await expectMainJob(box);
  else expect([stderr, fs.existsSync(box.launcher)]).toEqual([expect.stringContaining('--install-links'), false]);
});
