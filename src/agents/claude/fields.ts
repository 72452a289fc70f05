// Schemas for the fields that Claude Code's payloads and registry share. Unknown values are ignored, not refused.
import * as z from 'zod';
import type { AgentName } from '../../state/model.ts';
import type { Origin } from '../../state/terminals.ts';

export const CLAUDE: AgentName = { id: 'claude', title: 'Claude', hasForms: true, hasPrompts: true };

const DESKTOP_APP = 'com.anthropic.claudefordesktop';

/** Missing, or of a shape that we do not know. */
export const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

export const identifier = z.string().min(1).max(200);

export const processId = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1);

export const directory = z
  .string()
  .max(4096)
  .transform((path) => path.replace(/(?<=.)\/$/, ''));

/** Cut and copied, since V8's substrings pin their parent. */
export const shortText = z.string().transform((text) => structuredClone(text.slice(0, 300)));

export function originOfEntrypoint(entrypoint = ''): Origin {
  if (entrypoint.startsWith('sdk-')) return { kind: 'headless' };
  return entrypoint.includes('desktop') ? { kind: 'desktop', bundleId: DESKTOP_APP } : { kind: 'terminal' };
}
