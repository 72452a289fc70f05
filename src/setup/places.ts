// The record of every file that was installed into, so that uninstall finds them all from any environment.
import { readFileSync } from 'node:fs';
import * as z from 'zod';
import type { Change } from './changes.ts';
import { planShareFile, sharePath } from './share-folder.ts';

export const PLACES_FILE = 'installed.json';

/** Paths, by the program whose files they are. */
const placesSchema = z.record(z.string(), z.array(z.string()));
export type Places = z.infer<typeof placesSchema>;

/** 0.1.0 kept none, so callers also look in the usual places. */
export function readPlaces(): Places {
  try {
    return placesSchema.parse(JSON.parse(readFileSync(sharePath(PLACES_FILE), 'utf8')));
  } catch {
    return {};
  }
}

export function planPlaces(added: Places): Change {
  const places = readPlaces();
  for (const [program, paths] of Object.entries(added))
    places[program] = [...new Set([...(places[program] ?? []), ...paths])];
  return planShareFile(PLACES_FILE, `${JSON.stringify(places, null, 2)}\n`);
}
