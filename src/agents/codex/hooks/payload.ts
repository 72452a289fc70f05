// A hook's payload, and what it means for a turn. Prompts and tool output end here.
import { basename } from 'node:path';
import * as z from 'zod';
import type { Step } from '../../../state/sessions/events.ts';
import { directory, identifier, optional } from '../../shared/fields.ts';
import { failed, stopped } from '../events.ts';
import { fingerprintCall, labelTool, type ToolInput } from '../tools.ts';

// Not z.record, which would copy the input and lose a key named __proto__ from what the user is shown.
export const record = z.custom<ToolInput>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
);

export const payloadSchema = z.object({
  session_id: identifier,
  hook_event_name: z.string(),
  /** For a command, where that runs. */
  cwd: directory,
  transcript_path: optional(z.string().max(4096)),
  turn_id: optional(identifier),
  agent_id: optional(identifier),
  model: optional(identifier),
  permission_mode: optional(z.string()),
  source: optional(z.string()),
  tool_name: optional(identifier),
  tool_input: optional(record),
  tool_use_id: optional(identifier),
  status: optional(z.string()),
  error: optional(z.string()),
  last_assistant_message: optional(z.string()),
});

export type Payload = z.infer<typeof payloadSchema>;

/**
 * Codex's importer copies Claude Code's entries, which would tell of everything twice. They alone give Codex's own pid
 * as Claude's. A `beckon hook` written by hand names no agent either, and counts.
 */
export function isForUs({ turn_id, transcript_path = '' }: Payload, variables: Record<string, string>): boolean {
  if (variables.AGENT) return true;
  const isImported = variables.CLAUDE_PID !== undefined && variables.CLAUDE_PID === variables.PARENT_PID;
  return !isImported && (turn_id !== undefined || basename(transcript_path).startsWith('rollout-'));
}

/** For every event but a request. */
export function toStep(payload: Payload): Step | undefined {
  const call = readCall(payload);
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { kind: 'started', replaces: payload.source !== 'compact' };
    case 'UserPromptSubmit':
      return payload.agent_id ? undefined : { kind: 'prompted', isTyped: true };
    case 'PreToolUse':
      return call && { kind: 'call-started', call };
    case 'PostToolUse':
      return call && { kind: 'calls-ended', calls: [call], isBatch: false };
    case 'PostModelRequest':
      return payload.status === 'failed' ? failed(payload.error) : undefined;
    case 'Stop':
      return stopped();
    case 'Interrupt':
      return { kind: 'interrupted' };
    case 'SubagentStop':
      return { kind: 'agent-stopped' };
    case 'SessionEnd':
      return { kind: 'ended' };
    default:
      return undefined;
  }
}

export function readCall({ agent_id: subagentId, tool_name: tool, tool_input: input, tool_use_id: id }: Payload) {
  if (!tool || !input) return undefined;
  const fingerprint = fingerprintCall(subagentId, tool, input);
  return { id: id ?? fingerprint, subagentId, fingerprint, label: labelTool(tool, input) };
}
