import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { withHost, withoutHost } from '../../src/cli/commands/hosts-file.ts';
import { settingsSchema } from '../../src/settings/schema.ts';

function read(text) {
  const errors = [];
  const value = parse(text.replace('\uFEFF', ''), errors, { allowTrailingComma: true });
  expect(errors, text).toEqual([]);
  return value;
}

const commentsOf = (text) => text.match(/\/\/ \w+|\/\*.*?\*\//g);

test.each([
  '',
  '\uFEFF',
  '// nothing',
  '{ // empty\n}',
  '{"hosts":{}}',
  '{"hosts": { /* none */ }}',
  '\uFEFF{\r\n\t// why\r\n\t"pages": {"idle": false},\r\n}',
  '{\n  "hosts": {\n    "a": {"ssh": "a"}, // first\n    // old\n    "build": {"ssh": "old"} }\n}',
  '{"hosts": {"build": {"ssh": "one"},}, "hosts": {"build": {"command": ["two"]}, "z": {"ssh": "z"}}}',
])('a host is added to %j and taken out again, and no comment is lost', (before) => {
  const added = withHost(before, 'build', { ssh: 'me@build' });
  const removed = withoutHost(added, 'build');
  expect(read(added).hosts.build).toEqual({ ssh: 'me@build' });
  expect(read(removed)).toEqual({ ...read(added), hosts: { ...read(added).hosts, build: undefined } });
  expect([added.match(/"build"/g), commentsOf(removed)]).toEqual([['"build"'], commentsOf(before)]);
});

test('adding and removing a host gives back the same bytes', () => {
  const before = '{\r\n\t"hosts": {\r\n\t\t"a": { "ssh": "a" }\r\n\t}\r\n}\r\n';
  expect(withoutHost(withHost(before, 'b', { ssh: 'b' }), 'b')).toBe(before);
});

test('no name or destination in the settings can be an option of ssh, or mean something to a shell', () => {
  const isValid = (name, ssh) => settingsSchema.safeParse({ hosts: { [name]: { ssh } } }).success;
  const good = ['build', 'me@build.example', 'ssh://me@[::1]:2222', 'my-host'];
  const bad = ['', '-oProxyCommand=x', 'me@-x', 'ssh://-x', 'a b', 'a;b', '$(x)', '`x`', 'a\n'];
  expect([...good, ...bad].filter((ssh) => isValid('build', ssh))).toEqual(good);
  expect(['-x', 'a/b', 'a:b', '#(x)', ''].filter((name) => isValid(name, 'build'))).toEqual([]);
});
