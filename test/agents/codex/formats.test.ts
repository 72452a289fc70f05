import { expect, test } from 'vitest';
import { roleOf } from '../../../src/agents/codex/processes.ts';
import { readReviewer } from '../../../src/agents/codex/transcript.ts';
import { sandbox } from '../../support/fixtures.mjs';

test.each([
  ['? /home/a b/.codex/bin/codex app-server --listen unix:// --managed-daemon', 'server'],
  ['?? /Applications/Codex.app/codex -c a=b app-server', 'server'],
  ['pts/3 codex mend the app-server', 'client'],
  ['ttys003 codex -m mock exec hello', 'exec'],
])('the process `%s` is a %s', (line, role) => {
  expect(roleOf(line)).toBe(role);
});

test('the reviewer is that of the latest turn, however long that is and whatever it quotes', () => {
  const box = sandbox();
  const turn = (approvals_reviewer) => JSON.stringify({ type: 'turn_context', payload: { approvals_reviewer } });
  const output = JSON.stringify({ type: 'response_item', text: turn('user').repeat(10_000) });
  expect(readReviewer(box.write('rollout', `${turn('user')}\n${turn('auto_review')}\n${output}\n`))).toBe(
    'auto_review',
  );
  expect(readReviewer(box.write('rollout', `${turn('user')}\n${turn('auto_review').slice(0, 40)}`))).toBeUndefined();
  expect([readReviewer(box.path('missing')), readReviewer(box.home)]).toEqual([undefined, undefined]);
});
