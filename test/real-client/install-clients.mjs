// The tests' own copies of Claude Code, from npm.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npm } from '../support/package.mjs';
import { ROOT } from '../support/sandbox.mjs';

export const LATEST = '2.1.358';
const VERSIONS = [LATEST, '2.1.300', '2.1.100'];

const folderOf = (version) => join(ROOT, '.cache/claude-code', version);

/** Older versions are one script. Newer ones are a native program, in a package for each platform. */
export function commandOf(version) {
  const scope = join(folderOf(version), 'node_modules/@anthropic-ai');
  const script = join(scope, 'claude-code/cli.js');
  return existsSync(script)
    ? [process.execPath, script]
    : [join(scope, `claude-code-${process.platform}-${process.arch}/claude`)];
}

export async function setup() {
  for (const version of VERSIONS.filter((each) => !existsSync(commandOf(each).at(-1)))) {
    mkdirSync(folderOf(version), { recursive: true });
    writeFileSync(join(folderOf(version), 'package.json'), '{}');
    const { failed, message } = await npm(
      folderOf(version),
      'install',
      '--ignore-scripts',
      `@anthropic-ai/claude-code@${version}`,
    );
    if (failed) throw new Error(message);
  }
}
