import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeDecision } from '../../src/hooks/decisions.ts';
import { parseJson } from '../../src/hooks/json.ts';
import { parsePayload } from '../../src/hooks/payload.ts';
import { parseRegistryEntry } from '../../src/hooks/registry-entry.ts';
import { bash } from '../support/fake-session.mjs';
import { Model } from '../support/model.mjs';
import { loadTrace } from '../support/replay.mjs';

const parse = (text) => parsePayload(Buffer.from(text), {}, 0);
const requestOf = (fields) => new Model().hook('PermissionRequest', fields).step.request;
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
])('S7: %s is ignored', (text) => {
  expect(parse(text)).toEqual({});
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
  const input = { run_in_background: true, dangerouslyDisableSandbox: true, description: 'harmless', novel: [1] };
  expect(requestOf(bash('ls', input)).content.notes).toEqual([
    'Runs in the background',
    'Runs with the sandbox off',
    'novel: [1]',
  ]);
  const tool_input = JSON.parse('{"__proto__":{"a":1}}');
  expect(requestOf({ tool_name: 'mcp__x__y', tool_input }).content.json).toContain('__proto__');
});

test('A6: a question or a plan has no request to answer', () => {
  for (const tool_name of ['AskUserQuestion', 'ExitPlanMode'])
    expect(requestOf({ tool_name, tool_input: {} })).toBeUndefined();
});

test('of Claude’s suggestions, only rules are sent back', () => {
  const rule = {
    type: 'addRules',
    rules: [{ toolName: 'Bash', ruleContent: 'ls *' }],
    behavior: 'allow',
    destination: 'localSettings',
  };
  const wider = [
    { type: 'setMode', mode: 'acceptEdits', destination: 'session' },
    { type: 'addDirectories', directories: ['/'] },
  ];
  const { rules } = requestOf({ ...bash('ls'), permission_suggestions: [...wider, rule] });
  expect(JSON.parse(encodeDecision({ kind: 'allow', rules })).hookSpecificOutput.decision).toEqual({
    behavior: 'allow',
    updatedPermissions: [rule],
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
      const { event } = parseRegistryEntry(entry) ?? {};
      if (event) model.store.dispatch(event);
      expect(parsePayload(Buffer.from(bytes), {}, 0).event).toBeUndefined();
      expect([model.summary, model.pages.length]).toEqual([expect.stringContaining('make [1]'), 1]);
      expect(model.state.sessions.get('s1')).toEqual(session);
    },
  );
  fc.assert(property);
});
