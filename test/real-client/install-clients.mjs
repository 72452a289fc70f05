// The tests' own copies of the agents, from npm.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npm } from '../support/package.mjs';
import { ROOT } from '../support/sandbox.mjs';

export const LATEST = '2.1.358';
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

/** Resolves to the `node_modules` that holds it. No install script is run. */
export async function installClient(name, version) {
  const folder = folderOf(name, version);
  if (!existsSync(join(folder, 'node_modules/.package-lock.json'))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), '{}');
    const { failed, message } = await npm(folder, 'install', '--ignore-scripts', `${name}@${version}`);
    if (failed) throw new Error(message);
  }
  return join(folder, 'node_modules');
}
