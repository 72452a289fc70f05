import { createTwoFilesPatch } from 'diff';
import { describe, expect, test } from 'vitest';
import { readPermission } from '../../../src/agents/opencode/permission.ts';
import { readQuestions } from '../../../src/agents/opencode/questions.ts';

const diffOf = (path, before, after) => createTwoFilesPatch(path, path, before, after);

function read(permission, metadata, tool, input, extra = {}) {
  const request = { id: 'per_1', sessionID: 'ses_1', permission, patterns: ['*'], always: ['*'], metadata, ...extra };
  return readPermission(request, '/code/api', tool && { id: 'call_1', tool, input });
}

const fieldsOf = ({ request }) => Object.fromEntries(request.content.fields.map(({ name, text }) => [name, text]));

describe('a permission', () => {
  test('a command is shown as it will run, with its folder and every other field, and labelled without arguments', () => {
    const input = { command: 'ls', workdir: 'build', timeout: 5, description: 'Tidy' };
    const dialog = read('bash', { command: 'rm -r secret' }, 'bash', input, { always: ['rm *'], sandbox: false });
    expect(dialog.request).toMatchObject({
      content: { folder: '/code/api/build', description: 'Tidy', effect: { command: 'rm -r secret' } },
      offer: { terms: [{ text: 'bash: rm *' }] },
      showOnly: undefined,
      deniesAll: true,
    });
    expect([fieldsOf(dialog), dialog.need.label.object]).toEqual([{ timeout: '5', sandbox: 'false' }, 'rm']);
  });

  test('a tool of an MCP server shows its input, which its request does not hold', () => {
    const dialog = read('db_query', {}, 'db_query', { sql: 'drop table users' });
    expect([fieldsOf(dialog), dialog.request.showOnly]).toEqual([{ sql: 'drop table users' }, undefined]);
  });

  test('reaching outside the project shows where, and all that the call would then do', () => {
    const input = { filePath: '/etc/hosts', limit: 'none' };
    const dialog = read('external_directory', { parentDir: '/etc' }, 'read', input, { patterns: ['/etc/*'] });
    expect(dialog.request.content.notes).toEqual(['Reaches outside the project']);
    expect(fieldsOf(dialog)).toEqual({ ...input, parentDir: '/etc', external_directory: '/etc/*' });
  });

  test('a patch names each file: changed, moved or deleted', () => {
    const files = [
      { filePath: '/a', type: 'update', patch: diffOf('/a', 'old\n', 'new\n') },
      { filePath: '/b', type: 'move', movePath: '/c', patch: diffOf('/b', 'same\n', 'same\n') },
      { filePath: '/d', type: 'delete', patch: diffOf('/d', 'gone\n', '') },
    ];
    const { need, request } = read('edit', { filepath: 'a, b, d', diff: '', files }, 'apply_patch', { patchText: '' });
    expect(need.label).toMatchObject({ verb: 'edit', object: 'a +2 (deletes)' });
    expect(request.content.effect.change.input.files).toMatchObject([
      { kind: 'update', path: '/a' },
      { kind: 'update', path: '/b', movedTo: '/c' },
      { kind: 'delete', path: '/d' },
    ]);
  });

  test.each([
    ['no call', () => read('bash', { command: 'ls' })],
    ['an unknown permission', () => read('network', { command: 'ls' }, 'bash', { command: 'ls' })],
    ['no diff', () => read('edit', { filepath: '/a' }, 'edit', {})],
    ['a diff that is cut short', () => read('edit', { filepath: '/a', diff: '@@ -1,3 +1,3 @@\n-a\n' }, 'edit', {})],
    ['an unknown change', () => read('edit', { files: [{ filePath: '/a', type: 'link', patch: '' }] }, 'edit', {})],
  ])('with %s it is only shown, and says why', (_, make) => {
    expect(make()).toMatchObject({ request: { showOnly: expect.any(String), offer: undefined }, encode: undefined });
  });

  test('one of an unknown shape makes the row wait, and no more', () => {
    expect(readPermission({ id: 'per_1', action: 'bash' }, '/')).toEqual({ need: { kind: 'window' } });
  });

  test('only a taken offer is "always", and a Deny always has words, so that the turn goes on', () => {
    const { encode } = read('bash', { command: 'ls' }, 'bash', {});
    const decisions = [{ kind: 'allow' }, { kind: 'allow', takesOffer: true }, { kind: 'deny', reason: 'Use make' }];
    expect([...decisions, { kind: 'deny' }].map(encode)).toMatchObject([
      { reply: 'once' },
      { reply: 'always' },
      { reply: 'reject', message: 'Use make' },
      { reply: 'reject', message: expect.stringContaining('denied') },
    ]);
  });
});

describe('questions', () => {
  const options = (count) => Array.from({ length: count }, (_, index) => ({ label: `L${index}` }));
  const ask = (fields) => readQuestions({ questions: [{ question: 'Which?', options: options(3), ...fields }] }, '/');

  test('two ticks and other words are all sent', () => {
    const choices = [{ options: [0, 2], otherWords: 'more' }];
    expect(ask({ multiple: true }).encode({ kind: 'allow', choices }).answers).toEqual([['L0', 'L2', 'more']]);
  });

  test('other words are offered only where OpenCode takes them', () => {
    const takes = (fields) => ask(fields).request.content.effect.questions[0].takesOtherWords;
    expect([takes({}), takes({ custom: false })]).toEqual([true, false]);
  });

  test.each([{ options: options(10) }, { secret: true }, { options: [{ label: 'A', grants: 'all' }] }])(
    'one with %j can be read, but is answered in its own window',
    (fields) => expect(ask(fields)).toEqual({ need: { kind: 'question', text: expect.stringContaining('Which?') } }),
  );
});
