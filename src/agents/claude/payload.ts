// Turns a hook's payload into an event. Prompts and tool output end here: no event has a field for them.
import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { parseJson } from '../../hooks/json.ts';
import type { HookEvent, Step } from '../../state/sessions/events.ts';
import type { Call, EndedCall } from '../../state/sessions/model.ts';
import { NO_REPLY } from '../../state/sessions/turns.ts';
import type { Offer } from '../../state/views/request-body.ts';
import type { Parsed } from '../agent.ts';
import { directory, identifier, optional, shortText } from '../shared/fields.ts';
import { readOrigin } from '../shared/origin.ts';
import { type Form, readForm } from './answers.ts';
import { describeInput } from './content.ts';
import { createEncoder, findGrant } from './decisions.ts';
import { isForeign } from './foreign.ts';
import { CLAUDE, originOfEntrypoint } from './identity.ts';
import { fingerprintCall, labelTool, nameMcpTool, needOf, type ToolInput } from './tools.ts';
import { createReplyReader } from './transcript.ts';

/** Indenting multiplies a payload's size by up to its depth. */
const INDENT_BUDGET = 4 * 1024 * 1024;
const WAITING_NOTICES = ['permission_prompt', 'elicitation_dialog', 'agent_needs_input'];

// Not z.record, which would copy the input and lose a key named __proto__ from what the user is shown.
const toolInput = z.custom<ToolInput>((value) => typeof value === 'object' && value !== null && !Array.isArray(value));
const toolCall = z.object({ tool_name: identifier, tool_input: toolInput, tool_use_id: optional(identifier) });
const list = optional(z.custom<unknown[]>(Array.isArray).transform((items) => items.slice(0, 256)));
const backgroundTask = z.object({ id: optional(identifier), type: z.string(), status: optional(z.string()) });

const payloadSchema = z.object({
  session_id: identifier,
  hook_event_name: z.string(),
  cwd: optional(directory),
  transcript_path: optional(z.string().max(4096)),
  prompt_id: optional(identifier),
  agent_id: optional(identifier),
  session_title: optional(shortText),
  model: optional(identifier),
  tool_name: optional(identifier),
  tool_input: optional(toolInput),
  source: optional(z.string()),
  prompt: optional(z.string()),
  notification_type: optional(z.string()),
  message: optional(shortText),
  error: optional(z.string().regex(/^[a-z_]{1,40}$/)),
  last_assistant_message: optional(z.string()),
  background_tasks: list,
  permission_suggestions: list,
  tool_calls: list,
});

type Payload = z.infer<typeof payloadSchema>;

type RequestContext = { canIndent: boolean; now: number; offer?: Offer; form?: Form };

export function parsePayload(bytes: Buffer, variables: Record<string, string>, now: number): Parsed {
  const json = parseJson(bytes);
  if (json.problem !== undefined) return { problem: json.problem };
  const { data: payload } = payloadSchema.safeParse(json.value);
  if (!payload || isForeign(json.value as Record<string, unknown>)) return {};
  const grant = findGrant(payload.tool_name ?? '', payload.permission_suggestions ?? []);
  const form = readForm(payload.tool_name ?? '', payload.tool_input ?? {}, Boolean(payload.agent_id));
  const canIndent = bytes.length * json.depth < INDENT_BUDGET;
  const step = toStep(payload, json.value, { canIndent, now, offer: (form ?? grant)?.offer, form });
  if (!step) return {};
  const event: HookEvent = {
    type: 'hook',
    agent: CLAUDE,
    model: payload.model,
    sessionId: payload.session_id,
    directory: directory.safeParse(variables.CLAUDE_PROJECT_DIR).data ?? payload.cwd ?? 'unknown',
    origin: { ...readOrigin(variables, variables.CLAUDE_PID), ...originOfEntrypoint(variables.CLAUDE_CODE_ENTRYPOINT) },
    isUnattended: variables.CLAUDE_CODE_SESSION_ATTENDED === '0',
    name: payload.session_title,
    subagentId: payload.agent_id,
    promptId: payload.prompt_id,
    step,
  };
  const lastReply = payload.last_assistant_message?.trim() || createReplyReader(payload.transcript_path);
  return { event, encodeDecision: form?.encode ?? createEncoder(grant), lastReply };
}

function toStep(payload: Payload, raw: unknown, context: RequestContext): Step | undefined {
  const toEnded = (items: unknown[]) => items.flatMap((item) => toEndedCall(item, payload.agent_id) ?? []);
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { kind: 'started', replaces: payload.source === 'clear' || payload.source === 'resume' };
    case 'UserPromptSubmit':
      return { kind: 'prompted', isTyped: !payload.prompt?.startsWith('<task-notification>') };
    case 'PreToolUse': {
      const call = toCall(raw, payload.agent_id);
      return call && { kind: 'call-started', call };
    }
    case 'PostToolUse':
    case 'PostToolUseFailure':
    case 'PermissionDenied':
      return { kind: 'calls-ended', calls: toEnded([raw]), isBatch: false };
    case 'PostToolBatch':
      return { kind: 'calls-ended', calls: toEnded(payload.tool_calls ?? []), isBatch: true };
    case 'PermissionRequest':
      return toAsked(payload, raw, context);
    case 'Elicitation':
      return { kind: 'asked', id: randomUUID(), need: { kind: 'form', text: payload.message } };
    case 'ElicitationResult':
      return { kind: 'form-closed' };
    case 'Notification':
      if (payload.notification_type === 'idle_prompt') return { kind: 'idled' };
      return WAITING_NOTICES.includes(payload.notification_type ?? '')
        ? { kind: 'notified', message: payload.message }
        : undefined;
    case 'Stop':
      return toStopped(payload.background_tasks ?? []);
    case 'StopFailure':
      return {
        kind: 'failed',
        reason: !payload.error || payload.error === 'unknown' ? 'API error' : payload.error.replaceAll('_', ' '),
      };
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

function toCall(raw: unknown, subagentId: string | undefined): Call | undefined {
  const { data } = toolCall.safeParse(raw);
  if (!data) return undefined;
  const fingerprint = fingerprintCall(subagentId, data.tool_name, data.tool_input);
  return {
    id: data.tool_use_id ?? fingerprint,
    subagentId,
    fingerprint,
    label: labelTool(data.tool_name, data.tool_input),
  };
}

/** It gets no label, since a batch may end hundreds of commands, and each would have to be parsed. */
function toEndedCall(raw: unknown, subagentId: string | undefined): EndedCall | undefined {
  const { data } = toolCall.safeParse(raw);
  if (!data) return undefined;
  const fingerprint = fingerprintCall(subagentId, data.tool_name, data.tool_input);
  return { id: data.tool_use_id ?? fingerprint, fingerprint };
}

function toAsked(payload: Payload, raw: unknown, { canIndent, now, offer, form }: RequestContext): Step | undefined {
  const { data } = toolCall.safeParse(raw);
  if (!data) return undefined;
  const { tool_name: tool, tool_input: input } = data;
  const id = randomUUID();
  const need = needOf(tool, input);
  const asked = { kind: 'asked', id, need, fingerprint: fingerprintCall(payload.agent_id, tool, input) } as const;
  if (need.kind !== 'permission' && !form) return asked;
  const folder = payload.cwd ?? 'an unknown folder';
  const content = form
    ? { tool: need.kind === 'plan' ? 'Plan' : 'Question', folder, effect: form.effect, notes: [], fields: [] }
    : describeInput(tool, input, folder, canIndent);
  // A background subagent's dialog stays hidden while a hook waits, and no field tells it from a foreground one.
  const hidesDialog = Boolean(payload.agent_id);
  // A server can mark a tool as needing Claude's own dialog. The only sign here is that no rule is suggested for it.
  const mayIgnoreAllow = Boolean(nameMcpTool(tool)) && !payload.permission_suggestions?.length;
  return { ...asked, request: { id, arrivedAt: now, content, offer, hidesDialog, mayIgnoreAllow } };
}

function toStopped(items: unknown[]): Step {
  const tasks = items.flatMap((item) => backgroundTask.safeParse(item).data ?? []);
  const running = (type: string) =>
    tasks.filter((task) => task.type === type && !/^(completed|failed|killed)$/.test(task.status ?? ''));
  return {
    kind: 'stopped',
    reply: NO_REPLY,
    subagents: running('subagent').length,
    shells: running('shell').map((task) => task.id ?? ''),
  };
}
