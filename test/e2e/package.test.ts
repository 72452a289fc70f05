// The package, installed outside the checkout by each route.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.mjs';
import { createRepository, installTarball, npm } from '../support/package.mjs';

const SLOW = 600_000;

async function expectMainJob(box) {
  const tmux = await box.tmux();
  const dashboard = await tmux.dashboard(`exec '${box.launcher}'`);
  const request = await box.session('api', { pane: await tmux.window() }).request();
  await dashboard.answer('y');
  expect(await request.decision()).toEqual({ behavior: 'allow' });
}

const gitUrl = async (box) => `git+file://${await createRepository(box)}`;

test('the tarball has no dependencies, carries the licences of what it bundles, and does the main job', async () => {
  const box = sandbox({ launcher: null });
  const folder = await installTarball(box);
  expect(fs.readdirSync(folder).sort()).toEqual(['LICENSE', 'README.md', 'bin', 'dist', 'docs', 'package.json']);
  const licences = box.read(join(folder, 'dist/LICENSES.txt'));
  for (const name of ['ink', 'react', 'zustand', 'chokidar', 'zod', 'execa'])
    expect(licences).toContain(`===== ${name} `);
  await expectMainJob(box);
});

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
