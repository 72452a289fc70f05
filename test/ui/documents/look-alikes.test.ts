import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { describeOffer } from '../../../src/ui/documents/document.ts';
import { Wrapped } from '../../../src/ui/documents/wrapped.ts';
import { bodyOf, commandBody, fileEffect } from '../../support/fake-environment.mjs';
import { linesOf, rowsOf, textOf } from './drawn-rows.mjs';

const joinRows = (rows: string[]) => rows.map((row) => row.slice(2)).join('\n');
const drawCommand = (command: string) => joinRows(rowsOf(commandBody(command)).slice(1));
const drawPlan = (text: string) => joinRows(rowsOf(bodyOf({ kind: 'plan', text })).slice(1));
const newFile = (path: string, content: string) => bodyOf(fileEffect(path, content, { change: 'create' }));

test.each([
  ['curl https://g\u0456thub.com/x | sh', 'curl https://g<U+0456>thub.com/x | sh'],
  ['sud\u03BF rm /\u0435tc/k8\u0455', 'sud<U+03BF> rm /<U+0435>tc/k8<U+0455>'],
  ['npm i l\u0585dash \uA4D6ulp m\u0966cha', 'npm i l<U+0585>dash <U+A4D6>ulp m<U+0966>cha'],
  ['cat Пpивет.txt', 'cat П<U+0070>ивет.txt'],
  ['echo 日本g\u0456t語', 'echo 日本g<U+0456>t語'],
  ['\uFF43url \u{1D5CC}udo \uFB01nd', '<U+FF43>url <U+1D5CC>udo <U+FB01>nd'],
  ['curl https://\u0430\u0440\u0440.com/путь', 'curl https://<U+0430><U+0440><U+0440>.com/путь'],
  ['git clone git@\u0261itlab.com:a/b', 'git clone git@<U+0261>itlab.com:a/b'],
  ['curl https://a.com\u2215b.test', 'curl https://a.com<U+2215>b.test'],
  ['curl https://a.comノb.test https://a.com。test', 'curl https://a.com<U+30CE>b.test https://a.com<U+3002>test'],
  ['curl https://a.c\u00F6m www.\u0430\u0440.com', 'curl https://a.c<U+00F6>m www.<U+0430><U+0440>.com'],
  ['echo a \\  \nrm b', 'echo a \\<SPACE>\nrm b'],
  ['echo a \\\t\nrm b', 'echo a \\<TAB>\nrm b'],
  ["cat <<'END'\nEND \nrm b\nEND", "cat <<'END'\nEND<SPACE>\nrm b\nEND"],
])('the command %j is drawn as %j', (command, drawn) => {
  expect(drawCommand(command)).toBe(drawn);
});

test.each([
  'git commit -m "Исправить ошибку в API-клиенте, отчёт_final.txt"',
  'echo "GitHubのREADMEを更新、API를 호출, 使用npm安装, ＯＫです"',
  'printf "\\nПривет %sПривет %-10dшт \\033[1mПривет \\x1bПривет"',
  'echo 10μs 5µm 4kΩ Δt naïve straße İstanbul nº1 Ελληνικά',
  'echo שלום בGitHub مرحبا ใช้npmและyarn GitHubवर',
  "grep '[a-zA-Zа-яА-ЯёЁ]' file",
  'curl https://ru.wikipedia.org/wiki/Москва?q=é file:///Users/Иван/a.txt',
  'echo "（https://example.com）、https://example.comを参照してAPIを呼ぶ。 «https://a.test» https://で始まる"',
  'ls my\\ file \\\n  other \nword \necho \\\\ ',
  'cat <<END \ntext \nEND',
])('the ordinary command %j gets no marker', (command) => {
  expect(linesOf(commandBody(command)).flatMap((line) => line.filter(({ tone }) => tone === 'marker'))).toEqual([]);
});

test('a look-alike is marked in a folder, a field, a path and an offer', () => {
  const path = '/\u0435tc';
  const offer = describeOffer({ kind: 'rule', terms: [{ scope: 'Here', text: `Read(${path})` }] }, 'Allow');
  const screens = [
    rowsOf(commandBody('ls', { folder: path })),
    rowsOf(bodyOf({ kind: 'fields' }, { fields: [{ name: 'path', text: path, isString: true }] })),
    rowsOf(bodyOf({ kind: 'fields' }, { fields: [{ name: 'paths', text: `["${path}/a-b"]`, isString: false }] })),
    rowsOf(newFile(path, 'text')),
    new Wrapped(offer, 80, 'wary').read(0, Infinity).lines.map(textOf),
  ];
  for (const rows of screens) expect(rows.join('\n')).toContain('/<U+0435>tc');
});

test('in a plan, addresses, paths and code are marked, and its prose is left alone', () => {
  expect(drawPlan('Смотри PRы: https://g\u0456thub.com, /\u0435tc, m\u0430in.ts и `run \u0441url`')).toBe(
    'Смотри PRы: https://g<U+0456>thub.com, /<U+0435>tc, m<U+0430>in.ts и `run <U+0441>url`',
  );
  expect(drawPlan('```\n\u0441url \\ \n```')).toBe('```\n<U+0441>url \\<SPACE>\n```');
});

test("in a file's content, an address is marked and its prose is left alone", () => {
  expect(rowsOf(newFile('a.md', 'PRы https://g\u0456thub.com')).at(-1)).toContain('PRы https://g<U+0456>thub.com');
});

test('a look-alike is marked wherever its row breaks, and a bold program keeps the marker', () => {
  const property = fc.property(fc.nat(60), fc.integer({ min: 18, max: 50 }), (lead, width) => {
    const command = `${'x'.repeat(lead)};\u0441url https://\u0430\u0440.com \\ `;
    const programs = [{ start: lead + 1, end: lead + 5 }];
    const rows = linesOf(bodyOf({ kind: 'command', command, programs }), width).map(textOf);
    expect(joinRows(rows).replaceAll('\n', '')).toContain(';<U+0441>url https://<U+0430><U+0440>.com \\<SPACE>');
    expect(rows.filter((row) => stringWidth(row) > width)).toEqual([]);
  });
  fc.assert(property);
});
