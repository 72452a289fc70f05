// Bundles the command, the service and its helper into dist/, with the licences of everything that the bundles hold.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

if (!existsSync('node_modules/esbuild')) installTools();
const esbuild = await import('esbuild');

/** Gives the whole bundle a quicker module in place of another, which it alone still imports. Each says why. */
const shortCut = (filter, path) => ({
  name: path,
  setup: (build) =>
    build.onResolve({ filter }, ({ importer }) => (importer === resolve(path) ? undefined : { path: resolve(path) })),
});

const { outputFiles, metafile } = await esbuild.build({
  entryPoints: { cli: 'src/cli/main.ts', service: 'src/service/main.ts', helper: 'src/service/helper-main.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  minify: true,
  metafile: true,
  write: false,
  legalComments: 'none',
  // jsonc-parser's CommonJS build hides its requires from bundlers.
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  inject: ['src/text/quick/segmenter.ts'],
  plugins: [
    shortCut(/^string-width$/, 'src/text/quick/width.ts'),
    shortCut(/^\.\/output\.js$/, 'src/ui/terminal/quick-output.ts'),
  ],
  external: ['react-devtools-core'],
  // React's development build keeps a record of every render.
  define: { 'process.env.NODE_ENV': '"production"', 'process.env.DEV': '"false"', __filename: 'import.meta.url' },
  banner: { js: 'import{createRequire as _require}from"node:module";const require=_require(import.meta.url);' },
});

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist');
const hash = createHash('sha256');
for (const file of outputFiles) {
  writeFileSync(file.path, file.contents);
  hash.update(file.contents);
}
// The command replaces a running service whose build differs from its own.
writeFileSync('dist/build-id', `${hash.digest('hex').slice(0, 16)}\n`);

const folders = Object.keys(metafile.inputs).flatMap(
  (input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
writeFileSync('dist/LICENSES.txt', [...new Set(folders)].sort().map(describeLicence).join('\n\n'));

function describeLicence(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const text = file ? readFileSync(join(folder, file), 'utf8') : 'The package ships no licence text.\n';
  return `===== ${name} ${version} (${license}) =====\n\n${text}`;
}

/** npm prepares a global install without its devDependencies. */
function installTools() {
  const {
    npm_config_global: isGlobal,
    npm_config_install_links: isCopied,
    _PACOTE_NO_PREPARE_: isFromGit,
  } = process.env;
  if (isGlobal && isFromGit && !isCopied) {
    // npm would report success, and leave a link to a clone that it has deleted.
    console.error('To install beckon globally from git, add --install-links to that command.');
    process.exit(1);
  }
  const flags = [
    '--global=false',
    '--location=project',
    `--prefix=${process.cwd()}`,
    '--include=dev',
    '--ignore-scripts',
  ];
  execFileSync('npm', ['ci', ...flags], { stdio: ['ignore', 2, 2] });
}
