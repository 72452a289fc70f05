import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { ROOT } from './sandbox.mjs';

/** npm keeps this machine's registry and cache, but none of the settings of the `npm test` that is running. */
export function npm(cwd, ...args) {
  const isOfThisRun = (name) => /^npm_(?:package|lifecycle|config_(?:local_)?prefix|config_global_prefix)/.test(name);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOfThisRun(name)));
  return execa('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], {
    cwd,
    env,
    extendEnv: false,
    reject: false,
  });
}

/** Installs it so that `beckon` is on the sandbox's PATH. Resolves to the package's folder. */
export async function installTarball(box) {
  // Packing runs the build, which must not replace the bundles under the other tests.
  const copy = join(box.root, 'checkout');
  const { scripts, ...manifest } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  for (const name of [...manifest.files, 'README.md', 'LICENSE'])
    cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  writeFileSync(join(copy, 'package.json'), JSON.stringify(manifest));
  const { stdout: tarball } = await npm(copy, 'pack');
  const { failed, message } = await npm(copy, 'install', '--global', '--prefix', box.root, `./${tarball}`);
  if (failed) throw new Error(message);
  return join(box.root, 'lib/node_modules', manifest.name);
}

/** A repository of the working tree, so that what is not yet committed is tested too. Resolves to its folder. */
export async function createRepository(box) {
  const repository = join(box.root, 'repository');
  const files = ['package.json', 'package-lock.json', 'tsconfig.json', 'beckon.tmux', '.gitignore'];
  for (const name of ['bin', 'src', 'scripts', 'docs', ...files])
    cpSync(join(ROOT, name), join(repository, name), { recursive: true });
  await commitAll(box, repository);
  return repository;
}

export async function commitAll(box, cwd) {
  const git = 'git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm test';
  await box.spawn('sh', ['-c', git], { cwd, reject: true });
}
