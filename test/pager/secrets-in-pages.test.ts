// Each way that an agent's text reaches a page, from its message to the page, on a fake clock.
import { describe, expect, test } from 'vitest';
import '../support/rig-mocks.mjs';
import { loadAgents } from '../../src/agents/agents.ts';
import { listPhonePages } from '../../src/state/pages/phone.ts';
import { viewDetail } from '../../src/state/views/views.ts';
import { MINUTE, SECOND } from '../../src/text/duration.ts';
import { ADDRESS, KEY, PASSWORD } from '../support/fake-secrets.mjs';
import { Rig } from '../support/replay.mjs';

const REPLY = `Set ${KEY} and ${ADDRESS}`;
const MASKED = 'Set ••• and postgres://app:•••@db.example.com/app';

const agents = await loadAgents();

function start(id: string, settings = {}) {
  const agent = agents.find((each) => each.id === id);
  const rig = new Rig(1.8e12, { pages: { longTurnSeconds: 0 }, summary: { fm: false }, ...settings });
  rig.start(agent, agent.watch);
  const variables = { ...rig.pane(1), AGENT: id, PARENT_PID: '7', CLAUDE_PID: '7' };
  const hook = (name: string, fields = {}) =>
    rig.hook({ session_id: 's', cwd: '/code/api', hook_event_name: name, ...fields }, variables);
  const readPages = async () => {
    await rig.wait(10 * SECOND);
    return rig.model.pages;
  };
  return { rig, variables, hook, readPages };
}

describe('a reply is paged without its secrets', () => {
  test.each([
    ['claude', 'UserPromptSubmit', 'Stop', 'last_assistant_message'],
    ['gemini', 'BeforeAgent', 'AfterAgent', 'prompt_response'],
  ])('when it comes by a hook of %s, and the dashboard still shows it whole', async (id, begin, end, field) => {
    const { rig, hook, readPages } = start(id);
    hook(begin);
    hook(end, { [field]: REPLY });
    expect(await readPages()).toMatchObject([{ body: MASKED }]);
    expect(viewDetail(rig.model.state, rig.model.rows[0].session).detail.text).toBe(REPLY);
  });

  test('when it comes from the plugin in OpenCode, and so is the title of its session', async () => {
    const { rig, variables, readPages } = start('opencode');
    const session = { id: 'ses_1', directory: '/code/api', title: `Try ${KEY}` };
    rig.channel({ kind: 'busy', session }, variables);
    rig.channel({ kind: 'idle', session, reply: REPLY }, variables);
    expect(await readPages()).toMatchObject([{ subtitle: expect.stringMatching(/^Try ••• · api/), body: MASKED }]);
  });
});

test('an agent’s notice is paged without its secrets', async () => {
  const { hook, readPages } = start('claude');
  hook('Notification', { notification_type: 'agent_needs_input', message: REPLY });
  expect(await readPages()).toMatchObject([{ body: MASKED }]);
});

test('a notice that is too long to keep is not cut in the middle of a secret', async () => {
  const { hook, readPages } = start('claude');
  const message = `token=${'x'.repeat(270)} ${ADDRESS}`;
  hook('Notification', { notification_type: 'agent_needs_input', message });
  expect(await readPages()).toMatchObject([{ body: 'token=••• postgres://app:•••@db.example.com/app' }]);
});

test('a session’s name loses its secrets before it is shortened for the subtitle', async () => {
  const { hook, readPages } = start('claude');
  hook('Elicitation', { session_title: `${'word '.repeat(9)}${ADDRESS} ${'word '.repeat(9)}` });
  const [{ subtitle }] = await readPages();
  expect(subtitle).toContain('postgres://app:•••');
});

test.each([
  ['AskUserQuestion', { questions: [{ question: REPLY, options: [{ label: PASSWORD }] }] }, 'Has a question'],
  ['ExitPlanMode', { plan: REPLY, planFilePath: '/plan.md' }, 'Has a plan to approve'],
])('the page for %s holds none of its text', async (tool_name, tool_input, body) => {
  const { hook, readPages } = start('claude');
  hook('PermissionRequest', { tool_name, tool_input });
  expect(await readPages()).toMatchObject([{ body }]);
});

test('a key in the name of a file or a folder reaches neither the desktop nor the phone', async () => {
  const { rig, hook, readPages } = start('claude', { ntfy: { url: 'http://127.0.0.1:1', topic: 't' } });
  hook('PermissionRequest', { cwd: `/code/${KEY}`, tool_name: 'Read', tool_input: { file_path: `/a/${KEY}.txt` } });
  expect(await readPages()).toMatchObject([
    { subtitle: '••• · work / window 1', body: 'Wants to read •••.txt (Read)' },
  ]);
  await rig.wait(2 * MINUTE);
  expect(listPhonePages(rig.model.state)).toMatchObject([{ subtitle: '•••', body: 'Wants to read •••.txt' }]);
});

test('a label that only reads like an assignment is paged whole', async () => {
  const { hook, readPages } = start('claude');
  hook('PermissionRequest', { tool_name: 'mcp__1password__delete_item', tool_input: {} });
  expect(await readPages()).toMatchObject([{ body: 'Wants to use 1password: delete_item' }]);
});
