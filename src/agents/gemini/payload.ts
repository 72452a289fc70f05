// The payload of one of Gemini CLI's hooks, and what it means. Prompts and tool output are not even read.
import * as z from 'zod';
import type { Step } from '../../state/sessions/events.ts';
import { NO_REPLY } from '../../state/sessions/turns.ts';
import { directory, identifier, optional } from '../shared/fields.ts';
import { askOf, type DialogContext, dialogSchema } from './dialogs.ts';
import { callOf, toolSchema } from './tools.ts';

/** What AfterAgent carries after Esc, and after an API error. */
const NO_TEXT = '[no response text]';

export const payloadSchema = z.object({
  session_id: identifier,
  hook_event_name: z.string(),
  cwd: directory,
  transcript_path: optional(z.string().max(4096)),
  prompt_response: optional(z.string()),
  notification_type: optional(z.string()),
  details: dialogSchema.catch({}),
  ...toolSchema.shape,
});

export type Payload = z.infer<typeof payloadSchema>;

/** Undefined for an event that tells nothing, or is unknown. */
export function stepOf(payload: Payload, context: DialogContext): Step | undefined {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { kind: 'started', replaces: true };
    case 'BeforeAgent':
      return { kind: 'prompted', isTyped: true };
    case 'BeforeTool': {
      const call = callOf(payload, payload.cwd);
      return call && { kind: 'call-started', call };
    }
    case 'Notification':
      return payload.notification_type === 'ToolPermission' ? askOf(payload.details, context) : undefined;
    case 'AfterTool': {
      const call = callOf(payload, payload.cwd);
      return call && { kind: 'calls-ended', calls: [call], isBatch: false };
    }
    case 'AfterAgent':
      return payload.prompt_response === NO_TEXT
        ? { kind: 'interrupted' }
        : { kind: 'stopped', reply: NO_REPLY, subagents: 0, shells: [] };
    case 'SessionEnd':
      return { kind: 'ended' };
    default:
      return undefined;
  }
}
