// A dialog that Gemini CLI is about to open, as a wait and as what the glance shows. No hook can answer one.
import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Effect, Happening, Need } from '../../state/sessions/vocabulary.ts';
import { toFields } from '../shared/requests.ts';
import { identifier, optional, shortText } from '../shared/schemas.ts';
import { GEMINI } from './identity.ts';
import type { GeminiChange } from './predict.ts';
import { commandTarget, fileTarget, mcpTarget, type Target, toolTarget } from './tools.ts';

const SHOW_ONLY = 'Gemini CLI takes answers only in its own window.';

export const dialogSchema = z.object({
  type: optional(z.string()),
  title: optional(shortText),
  command: optional(z.string()),
  filePath: optional(z.string()),
  fileDiff: optional(z.string()),
  newContent: optional(z.string()),
  serverName: optional(identifier),
  toolName: optional(identifier),
  prompt: optional(z.string()),
  urls: optional(z.array(z.string())),
});

type Dialog = z.infer<typeof dialogSchema>;

/** `question` comes from the call before the dialog, since the dialog does not repeat it. */
export type DialogContext = { folder: string; now: number; hasPane: boolean; question?: Need };

type Shown = Target & { effect: Effect; notes?: string[] };

export function askOf(dialog: Dialog, { folder, now, hasPane, question }: DialogContext): Happening {
  const id = randomUUID();
  const asked = { kind: 'asked', id } as const;
  if (dialog.type === 'ask_user' || dialog.type === 'exit_plan_mode') {
    const need: Need = dialog.type === 'ask_user' ? (question ?? { kind: 'question' }) : { kind: 'plan' };
    return { ...asked, need, fingerprint: toolTarget(dialog.type).fingerprint };
  }
  const shown = describe(dialog, folder);
  // The title of an unknown dialog may quote its input, which has no place in a page.
  if (!shown) return { ...asked, need: { kind: 'window' } };
  const { fingerprint, label, effect, notes = [] } = shown;
  const texts = Object.entries({ prompt: dialog.prompt, urls: dialog.urls?.join('\n') });
  const fields = toFields(texts.filter(([, text]) => text));
  const readAt = effect.kind === 'files' ? Date.now() : undefined;
  const content = { tool: label.tool, folder, effect, notes, fields, readAt };
  // With no pane there is no title to tell of a No, so the request has to expire.
  const request = { id, arrivedAt: now, content, showOnly: SHOW_ONLY, lifetimeMs: hasPane ? Infinity : undefined };
  return { ...asked, need: { kind: 'permission', label }, fingerprint, request };
}

function describe(dialog: Dialog, folder: string): Shown | undefined {
  const { type, title, command, filePath: path, fileDiff = '', newContent, serverName, toolName } = dialog;
  if (type === 'exec' && command) return { ...commandTarget(command), effect: { kind: 'command', command } };
  if (type === 'edit' && path) {
    const isEdit = !title?.startsWith('Confirm Write');
    const subject = fileTarget(isEdit ? 'edit' : 'write', path, folder);
    if (newContent === undefined)
      return { ...subject, effect: { kind: 'fields' }, notes: ['Gemini CLI sent no new text'] };
    const input: GeminiChange = { path, text: newContent, isEdit };
    const asSent = [{ name: 'diff', text: fileDiff, isString: true }];
    return { ...subject, effect: { kind: 'files', change: { agentId: GEMINI.id, input }, asSent } };
  }
  if (type === 'mcp' && serverName && toolName)
    return { ...mcpTarget(serverName, toolName), effect: { kind: 'fields' }, notes: ['Its input is not shown here'] };
  if (type === 'info' && dialog.urls) return { ...toolTarget('web_fetch'), effect: { kind: 'fields' } };
  return undefined;
}
