// A thread's open requests. Codex's own dialog shows them too, and the first answer wins.
import { randomUUID } from 'node:crypto';
import type { Happening, HappeningOf } from '../../../state/sessions/vocabulary.ts';
import type { Decision } from '../../../state/views/request-body.ts';
import { now } from '../../../system/clock.ts';
import type { WatchContext } from '../../agent.ts';
import { identifier } from '../../shared/schemas.ts';
import { type About, findInDaemon } from '../events.ts';
import type { Connection, Message } from './connection.ts';
import { askForPatch, type ReportedPatch, readFileItem } from './file-changes.ts';
import { readMcpItem } from './mcp-calls.ts';
import { describeRequest } from './requests.ts';

/** How long a thread may wait before it is clear that no known request explains it. */
const EXPLAIN_MS = 700;
const CONFIRM_MS = 5000;
const MOST_PATCHES = 64;
const DISCONNECTED = 'The connection to Codex’s daemon was lost.';

type Open = { asked: HappeningOf<'asked'>; callId?: string; confirm?(wasTaken: boolean): void };

export function followRequests(threadId: string, about: About, connection: Connection, context: WatchContext) {
  /** By the daemon's id. */
  const requests = new Map<unknown, Open>();
  /** By the item's id. A request carries no diff. */
  const patches = new Map<unknown, ReportedPatch | undefined>();
  /** The id of the latest call to each MCP tool. */
  const mcpCalls = new Map<string | undefined, string>();
  let explaining: NodeJS.Timeout | undefined;
  const findSession = () => findInDaemon(context, about.sessionId);

  function handle(message: Message): void {
    const { id, method, params } = message;
    if (id !== undefined && !requests.has(id)) take(message);
    if (method === 'serverRequest/resolved') close(params.requestId);
    if (method === 'turn/completed') patches.clear();
    const item = method === 'item/started' && readFileItem(params.item);
    if (item) patches.set(item.id, item.patch);
    const call = method === 'item/started' && readMcpItem(params.item);
    if (call) mcpCalls.set(call.tool, call.id);
    if (patches.size > MOST_PATCHES) patches.delete(patches.keys().next().value);
  }

  function noteWaiting(isWaiting: boolean): void {
    clearTimeout(explaining);
    if (isWaiting) explaining = setTimeout(explainWaiting, EXPLAIN_MS);
    else for (const id of listUnexplained()) report({ kind: 'settled', id });
  }

  /** The connection is gone. The requests may still wait, but cannot be answered here. */
  function abandon(): void {
    clearTimeout(explaining);
    for (const { asked, confirm } of requests.values()) {
      confirm?.(false);
      const request = asked.request && { ...asked.request, id: randomUUID(), showOnly: DISCONNECTED };
      report({ ...asked, request });
    }
    requests.clear();
  }

  function take(message: Message): void {
    const { id, method, params } = message;
    ask(message, patches.get(params.itemId));
    const wasTold = patches.delete(params.itemId);
    if (wasTold || method !== 'item/fileChange/requestApproval') return;
    void askForPatch(connection, threadId, params.itemId).then((patch) => {
      if (patch && requests.has(id)) ask(message, patch);
    });
  }

  function ask({ id, method, params, bytes }: Message, patch?: ReportedPatch): void {
    const described = describeRequest(method, params, about.directory, patch);
    if (!described) return;
    const { need, encode, content, ...rest } = described;
    const request = content && { ...rest, content, id: randomUUID(), arrivedAt: now(), lifetimeMs: Infinity };
    // If the wait was heard of before this connection, it keeps its id, so that it pages only once.
    const waitId = requests.get(id)?.asked.id ?? listUnexplained()[0] ?? randomUUID();
    const asked = { kind: 'asked', id: waitId, need, request } as const;
    requests.set(id, { asked, callId: identifier.safeParse(params.itemId).data ?? mcpCalls.get(content?.tool) });
    const promptId = identifier.safeParse(params.turnId).data;
    const answer = encode && ((decision: Decision) => reply(id, decision, encode(decision)));
    context.report({ ...about, promptId, happening: asked, bytes, answer });
  }

  function reply(id: unknown, decision: Decision, result: object): Promise<boolean> {
    const open = requests.get(id);
    if (!open) return Promise.resolve(false);
    // No hook tells that a call which was denied is over.
    if (decision.kind === 'deny' && open.callId)
      report({ kind: 'calls-ended', calls: [{ id: open.callId, fingerprint: '' }] });
    return new Promise((resolve) => {
      open.confirm = resolve;
      setTimeout(resolve, CONFIRM_MS, false).unref();
      connection.send({ id, result });
    });
  }

  function close(id: unknown): void {
    const open = requests.get(id);
    requests.delete(id);
    open?.confirm?.(true);
    if (open) report({ kind: 'settled', id: open.asked.id });
  }

  function explainWaiting(): void {
    if (requests.size === 0 && listUnexplained().length === 0)
      report({ kind: 'asked', id: `dialog of ${threadId}`, need: { kind: 'window' } });
  }

  /** The ids of this thread's waits that stand for no open request: a notice, or what a hook told. */
  function listUnexplained(): string[] {
    const taken = [...requests.values()].map(({ asked }) => asked.id);
    const own = findSession()?.waits.filter(({ subagentId }) => subagentId === about.subagentId) ?? [];
    return own.flatMap(({ id }) => id ?? []).filter((id) => !taken.includes(id));
  }

  function report(happening: Happening): void {
    if (findSession()) context.report({ ...about, happening });
  }

  return { handle, noteWaiting, abandon };
}
