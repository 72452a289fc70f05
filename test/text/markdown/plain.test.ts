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
