// Generated commands, each with the programs that it runs. bash, with stubs for those programs, checks the generator.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { formatLabel, labelCommand } from '../../../src/effects/shell/label.ts';
import { findPrograms } from '../../../src/effects/shell/programs.ts';

type Script = { text: string; programs: string[] };

const STUBS = Array.from({ length: 24 }, (_, index) => `stub${index}`);
const quote = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

const noise = fc.string({ unit: fc.constantFrom(...' \t\n;&|$`\\"\'()<>=/-#a'), maxLength: 4 });
const secret = fc
  .tuple(noise, noise)
  .map(([before, after]) => `${before}secret${after}`)
  .chain((text) =>
    fc.constantFrom(quote(text), `"${text.replace(/["$`\\]/g, '\\$&')}"`, text.replace(/\W/g, '\\$&'), '--secret'),
  );
const wrapper = fc.constantFrom('env ', 'env -u secret A=secret ', 'nice -n 1 ', 'nohup ', 'sudo -u secret ');

const simple = fc
  .tuple(fc.constantFrom('', 'A=secret ', 'command '), fc.array(wrapper, { maxLength: 2 }), fc.constantFrom(...STUBS))
  .chain(([prefix, wrappers, name]) =>
    fc.array(secret, { maxLength: 2 }).map((args) => ({
      text: `${prefix}${wrappers.join('')}${name} ${args.join(' ')}`,
      programs: [...(wrappers.some((each) => each.startsWith('sudo')) ? ['sudo'] : []), name],
    })),
  );

const AROUND_ONE: ((inner: string) => string)[] = [
  (a) => `( ${a}\n)`,
  (a) => `{ ${a}\n} 2>&1`,
  (a) => `for secret in secret; do ${a}\ndone`,
  (a) => `case secret in secret) ${a}\n;; esac`,
  (a) => `echo secret "$( ${a}\n)" >/dev/null`,
  (a) => `A=$( ${a}\n)`,
  (a) => `export A=(secret $( ${a}\n))`,
  (a) => `: \${unset:-$( ${a}\n)}`,
  (a) => `: $(( 1 + 0$( ${a}\n) ))`,
  (a) => `[[ -n secret$( ${a}\n) ]]`,
  (a) => `: <<< "$( ${a}\n)"`,
  (a) => `: < "/dev/null$( ${a}\n)"`,
  (a) => `{ read secret; :; } < <( ${a}\n)`,
  (a) => `{ : <<END${a.length}\nsecret $(eval ${quote(a)})\nEND${a.length}\n}`,
  (a) => `bash -c ${quote(a)} secret`,
  (a) => `eval ${quote(a)}`,
  (a) => `( trap ${quote(a)} EXIT )`,
  (a) => `echo secret | xargs -n 1 bash -c ${quote(a)}`,
];
const AROUND_TWO: ((first: string, second: string) => string)[] = [
  (a, b) => `${a}; ${b}`,
  (a, b) => `${a} # secret\n${b}`,
  (a, b) => `${a} && ${b}`,
  (a, b) => `{ ${a}\n} | { ${b}\n}`,
  (a, b) => `if ${a}\nthen ${b}\nfi`,
  (a, b) => `while ${a}\ndo ${b}\nbreak; done`,
];

const { script } = fc.letrec<{ script: Script }>((tie) => ({
  script: fc.oneof(
    { maxDepth: 4, depthSize: 'xlarge' },
    simple,
    fc
      .tuple(fc.constantFrom(...AROUND_ONE), tie('script'))
      .map(([wrap, { text, programs }]) => ({ text: wrap(text), programs })),
    fc
      .tuple(fc.constantFrom(...AROUND_TWO), tie('script'), tie('script'))
      .map(([wrap, a, b]) => ({ text: wrap(a.text, b.text), programs: [...a.programs, ...b.programs] })),
  ),
}));

test('a label names or counts every program, in order, and holds no argument', () => {
  const property = fc.property(script, fc.integer({ min: 12, max: 100 }), ({ text, programs }, length) => {
    const expected = [...new Set(programs)];
    const parts = labelCommand(text) ?? [];
    expect(parts).toEqual(expected);
    const [named = '', count = 0] = formatLabel(parts, length).split(' +');
    expect(named.split(', ').length + Number(count)).toBe(expected.length);
  });
  fc.assert(property, { numRuns: 1000 });
});

test('the marked ranges are in order, apart, and cover every program', () => {
  const property = fc.property(script, ({ text, programs }) => {
    const ranges = findPrograms(text);
    const edges = ranges.flatMap(({ start, end }) => [start, end]);
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    const marked = ranges.flatMap(({ start, end }) => text.slice(start, end).split(/\W+/));
    expect(marked).toEqual(expect.arrayContaining(programs));
  });
  fc.assert(property);
});

test('bash runs exactly the programs that the label names', () => {
  const folder = mkdtempSync(join(tmpdir(), 'beckon-label-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const bin = join(folder, 'bin');
  const log = join(folder, 'log');
  mkdirSync(bin);
  const stub = (name: string, rest = '') =>
    writeFileSync(join(bin, name), `#!/bin/sh\necho ${name} >> "$LOG"\n${rest}`, { mode: 0o755 });
  for (const name of STUBS) stub(name);
  stub('sudo', 'shift 2; exec "$@"');
  for (const name of ['bash', 'env', 'nice', 'nohup', 'xargs']) symlinkSync(which.sync(name), join(bin, name));

  // The bash 3.2 of macOS cannot parse these inside a substitution.
  const portable = script.filter(({ text }) => !/\(.*(?:case|<<END|# secret)/s.test(text));
  const property = fc.property(portable, ({ text }) => {
    writeFileSync(log, '');
    spawnSync(join(bin, 'bash'), ['--norc', '-c', text], { cwd: folder, env: { PATH: bin, LOG: log, HOME: folder } });
    expect(new Set(labelCommand(text))).toEqual(new Set(readFileSync(log, 'utf8').trim().split('\n')));
  });
  fc.assert(property, { numRuns: 100 });
});
