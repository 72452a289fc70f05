import { realpathSync } from 'node:fs';
import { attempt } from '../../../system/errors.ts';

/** Profiles often share one settings file through links. This keeps the first path to each file. */
export function distinctFiles(paths: string[]): string[] {
  const resolve = (path: string) => attempt(() => realpathSync(path)) ?? path;
  return paths.filter((path, index) => paths.map(resolve).indexOf(resolve(path)) === index);
}
