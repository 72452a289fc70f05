// The requests, forms and file tools of OpenCode 2. Each shape and result is that of 2.2.5.
import { homedir } from 'node:os';
import { createTwoFilesPatch } from 'diff';
import { describe, expect, test } from 'vitest';
import { nameFailure, nameRetry } from '../../../src/agents/opencode/failures.ts';
import { readForm } from '../../../src/agents/opencode/forms.ts';
import { readPermission } from '../../../src/agents/opencode/permission.ts';
import { project, toPatch } from '../predicting.mjs';

const diffOf = (before, after) => createTwoFilesPatch('a', 'a', before, after);

function read(action, tool, input, extra = {}, folder = '/code/api') {
  const request = { id: 'per_1', sessionID: 'ses_1', action, resources: ['*'], source: { id: 'call_1' }, ...extra };
  return readPermission(request, folder, { id: 'call_1', tool, input });
}

const fieldsOf = ({ request }) => Object.fromEntries(request.content.fields.map(({ name, text }) => [name, text]));

describe('a permission', () => {
  test('a command is shown with the folder that it runs in, and its rule is said to be saved', () => {
    const input = { command: 'rm -r build', workdir: '~/other', background: true };
    const dialog = read('shell', 'shell', input, { resources: ['rm -r build'], save: ['rm *'], message: 'Careful' });
    expect(dialog.request).toMatchObject({
      content: { folder: `${homedir()}/other`, effect: { command: 'rm -r build' } },
      offer: { terms: [{ text: 'shell: rm *', scope: expect.stringMatching(/^Saved/) }] },
    });
    expect(fieldsOf(dialog)).toEqual({ background: 'true', message: 'Careful' });
  });

  test('a command that OpenCode asks about is shown even if the call does not hold it', () => {
    expect(fieldsOf(read('shell', 'shell', { command: 'ls' }, { resources: ['ls', 'rm x'] }))).toEqual({
      'asks to run': 'rm x',
    });
  });

  test('with nothing to save, it offers no rule', () => {
    expect(read('shell', 'shell', { command: 'ls' }).request.offer).toBeUndefined();
  });

  const files = (file) => ({ metadata: { files: [{ file, patch: diffOf('', 'x') }] } });
  test.each([
    ['a write with no diff', () => read('edit', 'write', { path: 'a', content: 'x' })],
    ['a diff of another file', () => read('edit', 'write', { path: 'a', content: 'x' }, files('b'))],
    ['an edit by a script', () => read('edit', 'execute', { code: 'removeWorktree()' })],
    ['a command that a schedule runs later', () => read('shell', 'execute', { code: 'schedule()' })],
  ])('%s is only shown', (_, make) => {
    expect(make()).toMatchObject({ request: { showOnly: expect.any(String) }, encode: undefined });
  });
});

describe('a change to files', () => {
  /** With no `diffs`, it is the request to reach outside the project. */
  function ask(contents, tool, input, diffs?: [string, string][]) {
    const place = project('opencode', contents);
    const metadata = diffs && { files: diffs.map(([file, patch]) => ({ file, patch })) };
    const { request } = read(diffs ? 'edit' : 'external_directory', tool, input, { metadata }, place.path(''));
    const change = request.content.effect.change.input;
    return { textOf: (name) => place.textAfter(change, name), findings: () => place.findings(change) };
  }

  test('an edit keeps the line ends that its diff has', () => {
    const [before, after] = ['a\r\n“b”\r\nc\n', 'a\r\nx\r\ny\r\nc\n'];
    const input = { path: 'a', oldString: '"b"', newString: 'x\ny' };
    expect(ask({ a: before }, 'edit', input, [['a', diffOf(before, after)]]).textOf('a')).toBe(after);
  });

  test('outside the project, the new text is taken as it is, with no meaning for $&', () => {
    const input = { path: 'a', oldString: 'a', newString: '$&$&', replaceAll: true };
    expect(ask({ a: 'a a\n' }, 'edit', input).textOf('a')).toBe('$&$& $&$&\n');
  });

  test('a patch that names a file twice goes on from its first change', () => {
    const patchText = toPatch('*** Add File: a', '+one', '*** Update File: a', '@@', '-one', '+two');
    expect(ask({}, 'patch', { patchText }).textOf('a')).toBe('two\n');
  });

  test('an edit that OpenCode has found no place for can be denied, but not allowed', () => {
    const { findings } = ask({ a: 'one\n' }, 'edit', { path: 'a', oldString: 'one', newString: 'x' }, []);
    expect(findings().noAllow).toContain('no single place');
  });

  test('a move onto itself is an update', () => {
    const patchText = toPatch('*** Update File: a', '*** Move to: ./a', '@@', '-one', '+two');
    expect(ask({ a: 'one\n' }, 'patch', { patchText }).textOf('a')).toBe('two\n');
  });

  const patchText = toPatch('*** Update File: a', '@@', '-one', '+two');
  test.each([
    ['an edit of a file with CRs and no diff', 'one\r\n', 'edit', { oldString: 'one', newString: 'x\ny' }, undefined],
    ['an edit whose diff is of other text', 'one\n', 'edit', { oldString: 'o', newString: 'x' }, diffOf('o\n', 'x\n')],
    ['a write whose diff has other text', 'one\n', 'write', { content: 'two\n' }, diffOf('one\n', 'six\n')],
    ['a patch whose diff has other text', 'one\n', 'patch', { patchText }, diffOf('one\n', 'six\n')],
  ])('there is no Allow for %s', (_, text, tool, input, diff) => {
    const { findings } = ask({ a: text }, tool, { path: 'a', ...input }, diff && [['a', diff]]);
    expect(findings().noAllow).toEqual(expect.any(String));
  });
});

describe('a form', () => {
  const options = [{ value: 'allow', label: 'Allow search' }];
  const form = (kind, field) =>
    readForm({ title: 'Web', metadata: { kind }, fields: [{ key: 'k', type: 'string', options, ...field }] }, '/');

  test('an answer has the value of its option, and not the label', () => {
    const { encode, request } = form('websearch.provider', { required: true, custom: false });
    expect(request.content.effect.questions).toMatchObject([{ takesOtherWords: false }]);
    expect(encode({ kind: 'allow', choices: [{ options: [0] }] })).toEqual({ kind: 'form', answer: { k: 'allow' } });
  });

  test.each([
    ['question', { when: [] }],
    ['question', { type: 'number' }],
    ['mcp-elicitation', {}],
  ])('one of the kind %s with %j is answered in its own window', (kind, field) => {
    expect(form(kind, field)).toEqual({ need: { kind: expect.any(String), text: expect.any(String) } });
  });
});

test.each([
  [{ error: 'provider.go-limit', status: 402 }, 'rate limit'],
  [{ error: 'provider.quota', status: 429 }, 'out of credit'],
  [{ error: 'provider.internal', status: 500 }, 'API error'],
  [{ error: 'new.kind', message: 'A secret' }, 'error'],
])('the failure %j reads %j', (failure, reason) => expect(nameFailure(failure)).toBe(reason));

test('a long wait after an error of the server is not called a rate limit', () => {
  expect(nameRetry({ error: 'provider.internal', status: 503 }, 600_000)).toBe('API error');
});
