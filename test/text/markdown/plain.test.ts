import { expect, test } from 'vitest';
import { toPlainText } from '../../../src/text/markdown/plain.ts';

test.each([
  ['## Summary\n\nI **fixed** `a_b` in [the file](http://x).', 'Summary: I fixed a_b in the file.'],
  ['Changes:\n- [x] one\n- two\n  1. three\n\n---\n> Done.', 'Changes: one; two; three; Done.'],
  ['Run:\n```sh\nnpm   test\n```', 'Run: npm test'],
  ['|a|b|\n|-|-|\n|1|2|3|', 'a, b; 1, 2, 3'],
  ['2 * 3 &lt; List<T>\nand snake_case_name', '2 * 3 < List<T> and snake_case_name'],
  ['', ''],
])('%j reads %j', (markdown, text) => {
  expect(toPlainText(markdown)).toBe(text);
});

test.each([
  'Deleted /srv/*/uploads/*/tmp and __init__.py',
  'Defined __init__ and __main__',
  'Ignored **/build/** and **/*.ts, src/**',
  'Matched *.test.* and *draft*.md',
  'It is 2*3*4 or 2**3**4',
])('the globs and names of %j keep their marks', (text) => {
  expect(toPlainText(text)).toBe(text);
});

test.each([
  ['**Note:** it is *done*. (_Really_), __for good__', 'Note: it is done. (Really), for good'],
  ['***Both***, **.env**, **/api/users** and **yes**/**no**', 'Both, .env, /api/users and yes/no'],
  ['これは**重要**で*大切*です', 'これは重要で大切です'],
  ['**Edit __init__.py**', 'Edit __init__.py'],
])('the emphasis of %j is dropped', (markdown, text) => {
  expect(toPlainText(markdown)).toBe(text);
});
