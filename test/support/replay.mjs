// Plays a trace of the real Claude Code through the model.
import { readFileSync } from 'node:fs';
import { parseRegistryEntry } from '../../src/agents/claude/registry-entry.ts';
import { Model, paneVariables } from './model.mjs';

export const TRACES = new URL('../fixtures/traces/', import.meta.url);

/** Each row gets its index, its time on the registry's clock, and the environment that its hook had. */
export function loadTrace(name) {
  const rows = readFileSync(new URL(`${name}.jsonl`, TRACES), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse);
  const stamped = rows.filter(({ registry }) => registry?.statusUpdatedAt);
  const epoch = Math.max(1.7e12, ...stamped.map(({ registry, at_ms }) => registry.statusUpdatedAt - at_ms));
  return rows.map((row, index) => ({
    ...row,
    index,
    at: epoch + row.at_ms,
    call: /^hook \d/.test(row.note) && findCall(rows, index),
    variables: row.payload && variablesOf(row.payload.session_id, rows, index),
  }));
}

/** Calls `afterRow` once the time up to the next row has passed. */
export function replay(rows, afterRow = () => {}) {
  const model = new Model();
  const requests = new Map();
  model.now = rows[0].at;
  for (const [position, row] of rows.entries()) {
    if (row.payload) {
      const event = model.payload(row.payload, row.variables);
      if (row.payload.hook_event_name === 'PermissionRequest') requests.set(callOf(row.payload), event.step.id);
    } else if (row.registry) {
      model.store.dispatch(parseRegistryEntry(row.registry).event);
      model.look();
    } else {
      const event = eventOfNote(row.note.replace(/^hook \d+ /, ''), requests.get(row.call) ?? 'lost', model);
      if (event) model.store.dispatch(event);
    }
    model.wait((rows[position + 1]?.at ?? row.at + 2000) - row.at);
    afterRow(row, model);
  }
  return model;
}

function eventOfNote(note, requestId, model) {
  const decision = /"behavior":"(allow|deny)"/.exec(note)?.[1];
  if (note.startsWith('told to print'))
    return decision ? { type: 'answered', requestId, decision } : { type: 'released', requestId, cause: 'service' };
  if (note === 'gone') return { type: 'released', requestId, cause: 'hook-ended' };
  if (note === 'user ran kill -9') return { type: 'process-ended', pid: model.rows[0].session.origin.pid };
  const removed = /^registry file (\d+)\.json removed/.exec(note);
  return removed && { type: 'process-ended', pid: Number(removed[1]) };
}

const callOf = ({ agent_id, tool_name, tool_input }) => JSON.stringify([agent_id, tool_name, tool_input]);

/** A note does not say which request its hook carried. Of several at once, it is the call that ends next. */
function findCall(rows, index) {
  const hook = /^hook \d+ /.exec(rows[index].note)[0];
  const start = rows.findIndex(({ note }) => note?.startsWith(hook));
  const isEvent = (name) => (row) => row.payload?.hook_event_name === name;
  const asked = rows.slice(0, start).filter(isEvent('PermissionRequest'));
  const rivals = rows.filter(
    (row) => isEvent('PermissionRequest')(row) && Math.abs(row.at_ms - rows[start].at_ms) < 500,
  );
  return callOf((rivals.length > 1 ? rows.slice(index).find(isEvent('PostToolUse')) : asked.at(-1)).payload);
}

function variablesOf(sessionId, rows, index) {
  const entries = rows.flatMap(({ registry }, at) => (registry?.sessionId === sessionId ? { ...registry, at } : []));
  const [entry] = entries.sort((a, b) => Math.abs(a.at - index) - Math.abs(b.at - index));
  const isDaemon = entry?.kind === 'bg';
  return {
    ...(isDaemon ? { CLAUDE_CODE_SESSION_ATTENDED: '0' } : paneVariables(0)),
    CLAUDE_PID: String(entry?.pid ?? 21),
    CLAUDE_CODE_ENTRYPOINT: entry?.entrypoint,
  };
}
