import fc from 'fast-check';
import { expect, test } from 'vitest';
import { labelCommand } from '../../src/state/command-label.ts';

test.each([
  ['git push origin main', 'git push'],
  ['swift build -c release', 'swift build'],
  ['npm run screens -- --token abc', 'npm run screens'],
  ['/usr/local/bin/python3 script.py', 'python3'],
  ['TOKEN=abc OTHER="a b" curl https://example.com', 'curl'],
  ['cd ~/code/api && cargo test', 'cargo test'],
  ['git hunter2', 'git'],
  ['git -C secret push', 'git'],
  ['ls\nrm secret', 'ls'],
  ['A=$(cat a b) make', undefined],
  ['A=a\\ secret make', undefined],
  ['$CMD arg', undefined],
  ['https://example.com/secret', undefined],
  ['for a in b; do c; done', undefined],
  ['', undefined],
])('%j is labelled %j', (command, label) => {
  expect(labelCommand(command)).toBe(label);
});

const noise = fc.string({ unit: fc.constantFrom(...' \t\n;&|$`\\"\'()<>=/-#a'), maxLength: 5 });
const secret = fc.tuple(noise, noise).map(([before, after]) => `${before}SECRET${after}`);
const quoted = secret.chain((text) =>
  fc.constantFrom(
    `'${text.replaceAll("'", "'\\''")}'`,
    `"${text.replace(/["$`\\]/g, '\\$&')}"`,
    text.replace(/\W/g, '\\$&'),
    '$(echo SECRET SECRET)',
    '`echo SECRET`',
    '(a SECRET)',
    'SECRET',
  ),
);
const prefix = fc.oneof(
  quoted.map((value) => `NAME=${value} `),
  quoted.map((value) => `cd ${value} && `),
);

test('no argument or assigned value reaches a label', () => {
  const program = fc.constantFrom('curl', 'git', 'git push', 'npm', 'npm run x', 'sudo', 'env', './a/b', 'docker run');
  const property = fc.property(
    fc.array(prefix, { maxLength: 3 }),
    program,
    fc.array(quoted),
    fc.boolean(),
    (before, name, args, isLower) => {
      const command = `${before.join('')}${name} ${args.join(' ')}`;
      expect(labelCommand(isLower ? command.toLowerCase() : command) ?? '').not.toMatch(/secret/i);
    },
  );
  fc.assert(property, { numRuns: 3000 });
});

test('any text gives a short, plain label or none', () => {
  const property = fc.property(fc.string({ unit: 'binary', size: 'large' }), noise, (text, more) => {
    expect(labelCommand(more + text) ?? '').toMatch(/^[\w .+:-]{0,80}$/);
  });
  fc.assert(property);
});

test('a huge command is labelled from its start alone', () => {
  expect(labelCommand(`make ${'x'.repeat(16e6)}`)).toBe('make');
  expect(labelCommand(`${'A=b '.repeat(4e6)}make`)).toBeUndefined();
});
