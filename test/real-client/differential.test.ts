// Generated changes to files go through each real agent, and the disk is compared with what the glance drew.
// There is one case of each kind. BECKON_TEST_CASES adds that many which mix the kinds, and SEED picks other texts.
import { expect, test } from 'vitest';
import { generateCases } from './differential/cases.mjs';
import { clearAway, describeFolders, layOut, readFolders } from './differential/folders.mjs';
import { judge } from './differential/judge.mjs';
import { ROUTES } from './differential/routes.mjs';
import { answerRequest } from './differential/user.mjs';
import { FIRST_TURN_MS } from './opencode.mjs';

const EXTRA_CASES = Number(process.env.BECKON_TEST_CASES ?? 0);
const TIMEOUT_MS = 600_000 + EXTRA_CASES * 20_000;

test.for(Object.keys(ROUTES))(
  'an Allow changes exactly what the glance drew or warned of: %s',
  { timeout: TIMEOUT_MS },
  async (name, { annotate }) => {
    const route = ROUTES[name];
    const { box, api, tmux, pane } = await route.start();
    await pane.prompt('do:feed');
    await tmux.attach({ columns: 140, rows: 90 });
    const scene = { route, box, feed: api.feed, dashboard: await tmux.dashboard() };
    await route.warmUp?.(scene);

    const cases = generateCases(route.styles, EXTRA_CASES)
      .filter(({ title }) => !route.lacks?.test(title))
      .filter(({ title }) => EXTRA_CASES > 0 || (route.usualCases?.test(title) ?? true));
    const counts = { allowed: 0, warned: 0, refused: 0, 'no Allow': 0, 'not asked': 0 };
    const faults = [];
    for (const each of cases) {
      const played = await play(each, scene);
      try {
        const outcome = judge(each, played);
        counts[outcome]++;
        // A kind of case has been put to the test only if beckon was asked about it.
        if (!each.isMixed && !route.neverAsks?.test(each.title)) expect(outcome).not.toBe('not asked');
        if (outcome === 'no Allow' && !route.asksInVain?.test(each.title))
          expect(each.save, 'the save that explains why there is no Allow').toBeDefined();
      } catch (error) {
        faults.push(`${tell(each, played)}${error.message}\n`);
      }
      clearAway(box, each.name);
    }
    await annotate(`${cases.length} cases: ${JSON.stringify(counts)}`);
    if (faults.length > 0) expect.fail(faults.join('\n'));
    expect(counts.allowed + counts.warned).toBeGreaterThan(cases.length / 2);
    expect(box.log).toBe('');
  },
);

async function play({ name, entries, request, save }, { route, box, feed, dashboard }) {
  layOut(box, entries);
  let before = readFolders(box);
  const calls = route.toCalls(request, box);
  for (const call of calls.slice(0, -1)) await feed.call(...call);
  const pending = feed.call(...calls.at(-1));
  const given = await answerRequest(dashboard, `${name}/`, pending, () => {
    if (!save) return;
    layOut(box, [save]);
    before = readFolders(box);
  });
  const result = await pending;
  return { ...given, result, hasFailed: route.failure.test(result), before, after: readFolders(box) };
}

/** All that is needed to see why a case failed. */
function tell({ name, title, request }, { screen = '', result, before, after }) {
  const facts = { request, result, before: describeFolders(before), after: describeFolders(after) };
  return `${name}: ${title}\n${screen.replace(/\n{3,}/g, '\n')}\n${JSON.stringify(facts, null, 1)}\n`;
}

test.for([
  ['OpenCode 1 with write and edit', (path) => ({ path, write: 'new\n' })],
  ['OpenCode 1 with write and edit', (path) => ({ path, replace: { before: 'one\ntwo', after: 'new' } })],
  ['OpenCode 1 with apply_patch', (path) => ({ patch: [`*** Add File: ${path}`, '+new'] })],
  ['OpenCode 2 with write and edit', (path) => ({ path, replace: { before: 'one\ntwo', after: 'new' } })],
])('a request to reach outside the project already shows what would be lost there: %s', async ([name, ask]) => {
  const { box, api, tmux, pane } = await ROUTES[name].start();
  await pane.prompt('do:feed');
  const dashboard = await tmux.dashboard();
  const [call] = ROUTES[name].toCalls(ask(box.write('outside/notes', 'one\ntwo\n')), box);
  const result = api.feed.call(...call);
  const change = /~\/outside\/notes +\+1 -2[\s\S]*1 - one\n *2 - two\n *1 \+ new/;
  expect(await dashboard.waitFor('! Reaches outside the project', FIRST_TURN_MS)).toMatch(change);
  await dashboard.answer('y');
  await dashboard.waitForNo('! Reaches outside the project');
  await dashboard.answer('y');
  await result;
  expect(box.read('outside/notes')).toBe('new\n');
});
