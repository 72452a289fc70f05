// Schemas for the fields that Claude Code's payloads and registry share. Unknown values are ignored, not refused.
import * as z from 'zod';
import type { Origin } from '../state/model.ts';

/** Missing, or of a shape that we do not know. */
export const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

export const identifier = z.string().min(1).max(200);

export const directory = z
  .string()
  .max(4096)
  .transform((path) => path.replace(/(?<=.)\/$/, ''));

/** Cut and copied, since V8's substrings pin their parent. */
export const shortText = z.string().transform((text) => structuredClone(text.slice(0, 300)));

export function kindOfEntrypoint(entrypoint = ''): Origin['kind'] {
  if (entrypoint.startsWith('sdk-')) return 'headless';
  return entrypoint.includes('desktop') ? 'desktop' : 'terminal';
}
