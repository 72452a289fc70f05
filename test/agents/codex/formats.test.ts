import { expect, test } from 'vitest';
import { readPatch } from '../../../src/agents/codex/patch.ts';
import { roleOf } from '../../../src/agents/codex/processes.ts';
import { readReviewer } from '../../../src/agents/codex/transcript.ts';
import { sandbox } from '../../support/fixtures.mjs';

const wrap = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

test('a patch gives each file’s change', () => {
  const update = ['*** Update File: b', '*** Move to: c', '@@ class B', ' same', '-old', '+new'];
  const lines = [
    { kind: 'note', text: 'after: class B' },
    ...[
      ['same', 'same'],
      ['removed', 'old'],
      ['added', 'new'],
    ].map(([kind, text]) => ({ kind, text, number: 0 })),
  ];
  expect(readPatch(wrap('*** Add File: a', '+one', ...update, '*** Delete File: d'))).toEqual([
    { kind: 'write', path: 'a', text: 'one\n' },
    { kind: 'diff', path: 'b', movedTo: 'c', lines },
    { kind: 'delete', path: 'd' },
  ]);
});

test.each([
  ['an indented marker, which Codex obeys', wrap('*** Update File: a', '+x', ' *** Delete File: b')],
  ['another machine', wrap('*** Environment ID: far', '*** Delete File: b')],
  ['a second end', wrap('*** Delete File: a', '*** End Patch', '*** Delete File: b')],
  ['no file', wrap()],
  ['no end', '*** Begin Patch\n*** Delete File: a'],
])('a patch with %s is not read', (_, text) => {
  expect(readPatch(text)).toBeUndefined();
});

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
