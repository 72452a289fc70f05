// The tests' own copies of the agents, from npm.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { npm } from '../support/package.mjs';
import { ROOT } from '../support/sandbox.mjs';

/** The pinned version of a package, or under `npm run test:newest` its newest release. */
export function chooseVersion(name, pinned) {
  if (!process.env.BECKON_TEST_NEWEST) return pinned;
  return execFileSync('npm', ['view', name, 'version'], { encoding: 'utf8' }).trim();
}

export const LATEST = chooseVersion('@anthropic-ai/claude-code', '2.1.358');
const VERSIONS = [LATEST, '2.1.300', '2.1.100'];

const folderOf = (name, version) => join(ROOT, '.cache', name.split('/').at(-1), version);

/** Older versions are one script. Newer ones are a native program, in a package for each platform. */
export function commandOf(version) {
  const scope = join(folderOf('claude-code', version), 'node_modules/@anthropic-ai');
  const script = join(scope, 'claude-code/cli.js');
  return existsSync(script)
    ? [process.execPath, script]
    : [join(scope, `claude-code-${process.platform}-${process.arch}/claude`)];
}

export async function setup() {
  for (const version of VERSIONS) await installClient('@anthropic-ai/claude-code', version);
}

/**
 * Resolves to the `node_modules` that holds it. No install script is run. Two test files may ask at once, so each
 * installs in a folder of its own and then renames that: a program cannot be run while another install writes to it.
 */
export async function installClient(name, version) {
  const folder = folderOf(name, version);
  if (!existsSync(folder)) {
    mkdirSync(dirname(folder), { recursive: true });
    const draft = mkdtempSync(`${folder}-`);
    writeFileSync(join(draft, 'package.json'), '{}');
    const { failed, message } = await npm(draft, 'install', '--ignore-scripts', `${name}@${version}`);
    if (!failed) await rename(draft, folder).catch(() => {});
    rmSync(draft, { recursive: true, force: true });
    if (!existsSync(folder)) throw new Error(message ?? `${name} could not be moved to ${folder}`);
  }
  return join(folder, 'node_modules');
}
