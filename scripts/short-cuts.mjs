// The build gives Ink three quicker modules in place of slow ones. Each module says why.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

const SEGMENTER = 'src/text/quick/segmenter.ts';
const WIDTH = 'src/text/quick/width.ts';
const OUTPUT = 'src/ui/terminal/quick-output.ts';

/** Options for esbuild. */
export const shortCuts = {
  inject: [SEGMENTER],
  plugins: [replaceImport(/^string-width$/, WIDTH), replaceImport(/^\.\/output\.js$/, OUTPUT)],
};

/** Takes esbuild's result. An upgrade of Ink can undo a short cut, which would show only as a slower dashboard. */
export function checkShortCuts({ metafile: { inputs }, outputFiles }) {
  const check = (shortCut, user, isApplied) => {
    const path = Object.keys(inputs).find((each) => each.endsWith(`node_modules/${user}`));
    if (!path || !isApplied(path))
      throw new Error(`The short cut ${shortCut} was not applied to ${user}. See scripts/short-cuts.mjs.`);
  };
  const imports = (shortCut) => (path) => inputs[path].imports.some((each) => each.path === shortCut);
  check(OUTPUT, 'ink/build/renderer.js', imports(OUTPUT));
  check(WIDTH, 'ink/build/output.js', imports(WIDTH));
  check(WIDTH, 'widest-line/index.js', imports(WIDTH));
  // The metafile lists an injected module under every input, whether it is used or not. So this one reads the code.
  const original = 'new Intl.Segmenter';
  const isReplaced = !outputFiles.some(({ text }) => text.includes(original));
  const usesSegmenter = (path) => readFileSync(path, 'utf8').includes(original);
  check(SEGMENTER, '@alcalzone/ansi-tokenize/build/tokenize.js', (path) => isReplaced && usesSegmenter(path));
}

/** Only the replacement itself still gets the original module. */
function replaceImport(filter, path) {
  const onResolve = ({ importer }) => (importer === resolve(path) ? undefined : { path: resolve(path) });
  return { name: path, setup: (build) => build.onResolve({ filter }, onResolve) };
}
