// A dialog that Gemini CLI is about to open, as a wait and as what the glance shows. No hook can answer one.
import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Step } from '../../state/sessions/events.ts';
import type { Effect, Need } from '../../state/sessions/model.ts';
import { identifier, optional, shortText } from '../shared/fields.ts';
import { GEMINI } from './events.ts';
import type { GeminiChange } from './predict.ts';
import { commandSubject, fileSubject, mcpSubject, type Subject, toolSubject } from './tools.ts';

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

/** `question` is that of the call which came before, since its dialog does not repeat it. */
export type DialogContext = { folder: string; now: number; hasPane: boolean; question?: Need };

type Shown = Subject & { effect: Effect; notes?: string[] };

export function askOf(dialog: Dialog, { folder, now, hasPane, question }: DialogContext): Step {
  const id = randomUUID();
  const asked = { kind: 'asked', id } as const;
  if (dialog.type === 'ask_user' || dialog.type === 'exit_plan_mode') {
    const need: Need = dialog.type === 'ask_user' ? (question ?? { kind: 'question' }) : { kind: 'plan' };
    return { ...asked, need, fingerprint: toolSubject(dialog.type).fingerprint };
  }
  const shown = describe(dialog, folder);
  // The title of an unknown dialog may quote its input, which has no place in a page.
  if (!shown) return { ...asked, need: { kind: 'window' } };
  const { fingerprint, label, effect, notes = [] } = shown;
  const fields = Object.entries({ prompt: dialog.prompt, urls: dialog.urls?.join('\n') }).flatMap(([name, text]) =>
    text ? { name, text, isString: true } : [],
  );
  const content = {
    tool: label.tool,
    folder,
    effect,
    notes,
    fields,
    readAt: effect.kind === 'files' ? Date.now() : undefined,
  };
  // With no pane there is no title, and nothing tells of a No.
  const request = { id, arrivedAt: now, content, showOnly: SHOW_ONLY, lifetimeMs: hasPane ? Infinity : undefined };
  return { ...asked, need: { kind: 'permission', label }, fingerprint, request };
}

function describe(dialog: Dialog, folder: string): Shown | undefined {
  const { type, title, command, filePath: path, fileDiff = '', newContent, serverName, toolName } = dialog;
  if (type === 'exec' && command) return { ...commandSubject(command), effect: { kind: 'command', command } };
  if (type === 'edit' && path) {
    const isEdit = !title?.startsWith('Confirm Write');
    const subject = fileSubject(isEdit ? 'edit' : 'write', path, folder);
    if (newContent === undefined)
      return { ...subject, effect: { kind: 'fields' }, notes: ['Gemini CLI sent no new text'] };
    const input: GeminiChange = { path, text: newContent, isEdit };
    const asSent = [{ name: 'diff', text: fileDiff, isString: true }];
    return { ...subject, effect: { kind: 'files', change: { agentId: GEMINI.id, input }, asSent } };
  }
  if (type === 'mcp' && serverName && toolName)
    return { ...mcpSubject(serverName, toolName), effect: { kind: 'fields' }, notes: ['Its input is not shown here'] };
  if (type === 'info' && dialog.urls) return { ...toolSubject('web_fetch'), effect: { kind: 'fields' } };
  return undefined;
}
