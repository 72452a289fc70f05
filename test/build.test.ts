import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { checkShortCuts, shortCuts } from '../scripts/short-cuts.mjs';

const [width, output] = shortCuts.plugins;

async function checkInk(options) {
  const ink = { entryPoints: ['ink'], external: ['react-devtools-core'], format: 'esm', platform: 'node' };
  checkShortCuts(await build({ ...ink, bundle: true, metafile: true, write: false, ...shortCuts, ...options }));
}

test('every short cut is applied to Ink', () => checkInk({}));

test.each([
  ['segmenter.ts', { inject: [] }],
  ['width.ts', { plugins: [output] }],
  ['quick-output.ts', { plugins: [width] }],
])('the build fails if %s is not applied', async (name, options) => {
  await expect(checkInk(options)).rejects.toThrow(`${name} was not applied`);
});
