// Turns a hook's payload into an event. Prompts and tool output end here: no event has a field for them.
import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { HookEvent, Step } from '../state/events.ts';
import type { Call, Origin, PaneRef } from '../state/model.ts';
import { STOCK_REPLY } from '../state/turns.ts';
import { readRules } from './decisions.ts';
import { directory, identifier, kindOfEntrypoint, optional, shortText } from './fields.ts';
import { parseJson } from './json.ts';
import { describeInput, fingerprintCall, labelTool, needOf, type ToolInput } from './tools.ts';

export type ParsedPayload = {
  event?: HookEvent;
  /** Where a Stop's last reply is, for the pager to cut down. */
  lastReply?: { text?: string; transcript?: string };
  problem?: string;
};

/** Indenting multiplies a payload's size by up to its depth. */
const INDENT_BUDGET = 64 * 1024 * 1024;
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

/** An event or a shape that we do not know gives nothing, and is no problem. */
export function parsePayload(bytes: Buffer, variables: Record<string, string>, now: number): ParsedPayload {
  const json = parseJson(bytes);
  if (json.problem !== undefined) return { problem: json.problem };
  const { data: payload } = payloadSchema.safeParse(json.value);
  const step = payload && toStep(payload, json.value, bytes.length * json.depth < INDENT_BUDGET, now);
  if (!payload || !step) return {};
  const event: HookEvent = {
    type: 'hook',
    sessionId: payload.session_id,
    directory: directory.safeParse(variables.CLAUDE_PROJECT_DIR).data ?? payload.cwd ?? 'unknown',
    origin: readOrigin(variables),
    isUnattended: variables.CLAUDE_CODE_SESSION_ATTENDED === '0',
    name: payload.session_title,
    agent: payload.agent_id,
    promptId: payload.prompt_id,
    step,
  };
  return { event, lastReply: { text: payload.last_assistant_message, transcript: payload.transcript_path } };
}

/** `TMUX` is `socket,server pid,session index`, and a socket's path may itself hold commas. */
export function readTmuxServer(variables: Record<string, string | undefined>): Omit<PaneRef, 'id'> | undefined {
  const [, socket, pid] = /^(\/[^\0]*),(\d+),-?\d+$/s.exec(variables.TMUX ?? '') ?? [];
  return socket ? { socket, serverPid: Number(pid) } : undefined;
}

export function readPane(variables: Record<string, string | undefined>): PaneRef | undefined {
  const server = readTmuxServer(variables);
  const id = variables.TMUX_PANE;
  return server && id && /^%\d+$/.test(id) ? { ...server, id } : undefined;
}

function readOrigin(variables: Record<string, string>): Origin {
  const pane = readPane(variables);
  // A pane's environment names the terminal that started tmux, which need not be the one attached now.
  const terminal = pane ? {} : variables;
  return {
    kind: kindOfEntrypoint(variables.CLAUDE_CODE_ENTRYPOINT),
    pid: z.coerce
      .number()
      .int()
      .min(1)
      .max(2 ** 31 - 1)
      .safeParse(variables.CLAUDE_PID).data,
    pane,
    bundleId: terminal.__CFBundleIdentifier?.match(/^\w[\w.-]*$/)?.[0],
    x11Window: terminal.WINDOWID?.match(/^[1-9]\d*$/)?.[0],
  };
}

function toStep(payload: Payload, raw: unknown, canIndent: boolean, now: number): Step | undefined {
  const toCalls = (items: unknown[]) => items.flatMap((item) => toCall(item, payload.agent_id) ?? []);
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { kind: 'started', replaces: payload.source === 'clear' || payload.source === 'resume' };
    case 'UserPromptSubmit':
      return { kind: 'prompted', isTyped: !payload.prompt?.startsWith('<task-notification>') };
    case 'PreToolUse': {
      const [call] = toCalls([raw]);
      return call && { kind: 'call-started', call };
    }
    case 'PostToolUse':
    case 'PostToolUseFailure':
    case 'PermissionDenied':
      return { kind: 'calls-ended', calls: toCalls([raw]), isBatch: false };
    case 'PostToolBatch':
      return { kind: 'calls-ended', calls: toCalls(payload.tool_calls ?? []), isBatch: true };
    case 'PermissionRequest':
      return toAsked(payload, raw, canIndent, now);
    case 'Elicitation':
      return { kind: 'asked', id: randomUUID(), need: { kind: 'form' } };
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

function toCall(raw: unknown, agent: string | undefined): Call | undefined {
  const { data } = toolCall.safeParse(raw);
  if (!data) return undefined;
  const fingerprint = fingerprintCall(agent, data.tool_name, data.tool_input);
  return { id: data.tool_use_id ?? fingerprint, agent, fingerprint, label: labelTool(data.tool_name, data.tool_input) };
}

function toAsked(payload: Payload, raw: unknown, canIndent: boolean, now: number): Step | undefined {
  const { data } = toolCall.safeParse(raw);
  if (!data) return undefined;
  const { tool_name: tool, tool_input: input } = data;
  const id = randomUUID();
  const need = needOf(tool, input);
  const asked = { kind: 'asked', id, need, fingerprint: fingerprintCall(payload.agent_id, tool, input) } as const;
  if (need.kind !== 'permission') return asked;
  const content = describeInput(tool, input, payload.cwd ?? 'an unknown folder', canIndent);
  return { ...asked, request: { id, arrivedAt: now, content, rules: readRules(payload.permission_suggestions ?? []) } };
}

function toStopped(items: unknown[]): Step {
  const tasks = items.flatMap((item) => backgroundTask.safeParse(item).data ?? []);
  const running = (type: string) =>
    tasks.filter((task) => task.type === type && !/^(completed|failed|killed)$/.test(task.status ?? ''));
  return {
    kind: 'stopped',
    reply: STOCK_REPLY,
    subagents: running('subagent').length,
    shells: running('shell').map((task) => task.id ?? ''),
  };
}
