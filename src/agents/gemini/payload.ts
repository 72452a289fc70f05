// The payload of one of Gemini CLI's hooks, and what it means. Prompts and tool output go no further.
import * as z from 'zod';
import type { Happening } from '../../state/sessions/vocabulary.ts';
import { directory, filePath, identifier, optional } from '../shared/schemas.ts';
import { askOf, type DialogContext, dialogSchema } from './dialogs.ts';
import { callOf, toolSchema } from './tools.ts';

/** What AfterAgent carries after Esc, and after an API error. */
const NO_TEXT = '[no response text]';

export const payloadSchema = z.object({
  session_id: identifier,
  hook_event_name: z.string(),
  cwd: directory,
  transcript_path: optional(filePath),
  prompt_response: optional(z.string()),
  notification_type: optional(z.string()),
  trigger: optional(z.string()),
  llm_request: optional(z.object({ messages: z.custom<unknown[]>(Array.isArray) })),
  details: dialogSchema.catch({}),
  ...toolSchema.shape,
});

export type Payload = z.infer<typeof payloadSchema>;

export function toHappening(payload: Payload, context: DialogContext): Happening | undefined {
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
      return call && { kind: 'calls-ended', calls: [call] };
    }
    case 'AfterAgent':
      return payload.prompt_response === NO_TEXT ? { kind: 'interrupted' } : { kind: 'stopped' };
    case 'SessionEnd':
      return { kind: 'ended' };
    default:
      return undefined;
  }
}
