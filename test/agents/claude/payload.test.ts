import { inspect } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parsePayload } from '../../../src/agents/claude/payload.ts';
import { parseJson } from '../../../src/hooks/json.ts';
import { bash } from '../../support/fake-session.mjs';
import { Model } from '../../support/model.mjs';
import { loadTrace } from '../../support/replay.mjs';

const parse = (text) => parsePayload(Buffer.from(text), {}, 0);
const requestOf = (fields) => new Model().hook('PermissionRequest', fields).happening.request;
const nested = (depth) =>
  `{"session_id":"s","hook_event_name":"Stop","x":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;

test.each([
  '{"conversation_id":"c","hook_event_name":"beforeShellExecution","command":"ls"}',
  '{"sessionId":"s","hookEventName":"Stop"}',
  '{"session_id":"s","hook_event_name":"BrandNewEvent"}',
  '{"session_id":7,"hook_event_name":"Stop"}',
  '{"session_id":"s","hook_event_name":"PermissionRequest","tool_name":"Bash","tool_input":"ls"}',
  '[]',
  'null',
])('%s is ignored', (text) => {
  expect(parse(text)).toEqual({});
});

test.each([
  ['Codex', { turn_id: 't', transcript_path: '/h/.codex/sessions/rollout-2026-12-26T06-36-28-s.jsonl' }],
  ['Codex outside a turn', { transcript_path: '/h/.codex/sessions/rollout-2026-12-26T06-36-28-s.jsonl' }],
  ['Codex with no transcript', { transcript_path: null }],
  ['Gemini', { timestamp: '2026-12-26T06:34:59.579Z', transcript_path: '/h/.gemini/chats/session-s.jsonl' }],
])('a payload of %s that comes through a copy of Claude’s hook entry is ignored', (_, marks) => {
  for (const hook_event_name of ['SessionStart', 'PermissionRequest', 'Stop', 'SessionEnd']) {
    const payload = { session_id: 's', hook_event_name, ...bash('ls'), ...marks };
    expect(parse(JSON.stringify(payload))).toEqual({});
    expect(parse(JSON.stringify({ ...payload, transcript_path: '/h/.claude/projects/p/s.jsonl' })).event).toBeDefined();
  }
});

test('what is not JSON, or is nested deeper than 200, is a problem that quotes nothing', () => {
  expect(parse('{"secret')).toEqual({ problem: 'a payload was not JSON' });
  expect(parse(nested(200)).event).toBeDefined();
  expect(parse(nested(201))).toEqual({ problem: 'a payload was nested deeper than 200' });
  expect(
    parse(JSON.stringify({ session_id: 's', hook_event_name: 'Stop', x: '\\"['.repeat(999) })).event,
  ).toBeDefined();
});

test('the depth of any JSON is measured rightly, whatever its strings hold', () => {
  const depthOf = (value) =>
    value && typeof value === 'object' ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
  const stringUnit = fc.constantFrom(...'"\\[]{}a\n');
  fc.assert(
    fc.property(
      fc.jsonValue({ stringUnit }),
      (value) => parseJson(Buffer.from(JSON.stringify(value))).depth === depthOf(value),
    ),
  );
  expect(parseJson(Buffer.from(JSON.stringify([['\n['.repeat(4e6)]]))).depth).toBe(2);
  expect(parseJson(Buffer.from('["\\'))).toEqual({ problem: 'a payload was not JSON' });
});

test('prompts, arguments and tool output never enter the state', () => {
  const model = new Model();
  model.hook('UserPromptSubmit', { prompt: 'CANARY' });
  model.hook('PreToolUse', bash('curl CANARY'));
  model.hook('PermissionRequest', bash('curl CANARY'));
  model.hook('PostToolUse', { ...bash('curl CANARY'), tool_response: 'CANARY' });
  model.hook('Stop', { background_tasks: [{ id: 'a', type: 'shell', command: 'CANARY', description: 'CANARY' }] });
  expect(inspect(model.state, { depth: null })).not.toContain('CANARY');
});

test('a request shows every field that changes its effect', () => {
  const input = { run_in_background: true, dangerouslyDisableSandbox: true, description: 'harmless', novel: 1 };
  expect(requestOf(bash('ls', input)).content).toMatchObject({
    notes: ['Runs in the background', 'Runs with the sandbox off'],
    fields: [{ name: 'novel', text: '1' }],
    description: 'harmless',
  });
  const tool_input = JSON.parse('{"__proto__":{"a":1}}');
  expect(requestOf({ tool_name: 'mcp__x__y', tool_input }).content.fields).toMatchObject([{ name: '__proto__' }]);
});

test('only the file tools are about a file, whatever the fields of another tool are called', () => {
  const tool_input = { file_path: '/a', content: 'b', old_string: 'c', new_string: 'd' };
  const kindOf = (tool_name) => requestOf({ tool_name, tool_input }).content.effect.kind;
  expect(['Write', 'Edit', 'mcp__x__Write', 'NotebookEdit'].map(kindOf)).toEqual([
    'files',
    'files',
    'fields',
    'fields',
  ]);
});

test('a fetch names the host that it really goes to', () => {
  const tool_input = { url: 'https://docs.example.com@elsewhere.example:8443/guide' };
  expect(requestOf({ tool_name: 'WebFetch', tool_input }).content.notes).toEqual([
    'Fetches from elsewhere.example:8443',
  ]);
});

describe('of Claude’s suggestions', () => {
  const rules = [{ toolName: 'Bash', ruleContent: 'ls *' }];
  const rule = { type: 'addRules', rules, behavior: 'allow', destination: 'localSettings' };
  const edits = { type: 'setMode', mode: 'acceptEdits', destination: 'session' };
  const wider = [
    { type: 'addDirectories', directories: ['/'], destination: 'session' },
    { ...edits, mode: 'bypassPermissions' },
    { ...edits, destination: 'userSettings' },
  ];
  const write = { tool_name: 'Write', tool_input: { file_path: '/a', content: '' } };
  const sentFor = (call, permission_suggestions, takesOffer = true) => {
    const payload = { session_id: 's', hook_event_name: 'PermissionRequest', ...call, permission_suggestions };
    const output = parse(JSON.stringify(payload)).encodeDecision({ kind: 'allow', takesOffer });
    return JSON.parse(output).hookSpecificOutput.decision.updatedPermissions;
  };

  test('a command sends back only rules, and only when they were taken', () => {
    expect([sentFor(bash('ls'), [...wider, edits, rule]), sentFor(bash('ls'), [rule], false)]).toEqual([
      [rule],
      undefined,
    ]);
  });

  test('a write sends back only the acceptance of edits for the session', () => {
    expect([sentFor(write, [...wider, edits]), sentFor(write, wider)]).toEqual([[edits], undefined]);
  });
});

test('no real payload or registry entry, with any field changed, throws or touches another session', () => {
  const rows = ['perm-hook-answers', 'subagent-background-two', 'elicitation', 'stop-failure'].flatMap(loadTrace);
  const mutated = (samples) =>
    fc
      .constantFrom(...samples)
      .chain((sample) =>
        fc
          .dictionary(fc.constantFrom(...Object.keys(sample)), fc.jsonValue({ maxDepth: 3 }), { maxKeys: 3 })
          .map((changes) => ({ ...sample, ...changes })),
      );
  const payloads = fc.array(mutated(rows.flatMap((row) => row.payload ?? [])));
  const property = fc.property(
    payloads,
    mutated(rows.flatMap((row) => row.registry ?? [])),
    fc.uint8Array(),
    (changed, entry, bytes) => {
      const model = new Model();
      model.hook('PermissionRequest', bash('make'));
      const [{ session }] = model.rows;
      for (const payload of changed) model.payload(payload, {});
      for (const record of model.readEntry(entry)) model.store.dispatch(record);
      expect(parsePayload(Buffer.from(bytes), {}, 0).event).toBeUndefined();
      expect([model.summary, model.pages.length]).toEqual([expect.stringContaining('make [1]'), 1]);
      expect(model.state.sessions.get(session.key)).toEqual(session);
    },
  );
  fc.assert(property);
});
