import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { parseJson } from '../../src/hooks/json.ts';
import { MessageQueue } from '../../src/hooks/message-queue.ts';

/** Its characters take three bytes each, so the steps end in the middle of some. */
const LARGE = '日本語'.repeat(400_000);

function listen() {
  const heard: unknown[] = [];
  const queue = new MessageQueue(({ payload }) => {
    const { value, problem } = parseJson(payload);
    heard.push(problem ?? (value === LARGE ? 'large' : value));
  });
  return { heard, push: (text: string) => queue.push({ payload: Buffer.from(text) }) };
}

test('a small message is handled at once', () => {
  const { heard, push } = listen();
  push('1');
  expect(heard).toEqual([1]);
});

test('other work goes on while a large message is parsed, and no later message overtakes it', async () => {
  const { heard, push } = listen();
  push(JSON.stringify(LARGE));
  push('2');
  await setImmediate();
  heard.push('other work');
  await expect.poll(() => heard).toEqual(['other work', 'large', 2]);
});

test('a large message may begin with a byte order mark', async () => {
  const { heard, push } = listen();
  push(`\uFEFF${JSON.stringify(LARGE)}`);
  await expect.poll(() => heard).toEqual(['large']);
});

test('a large message that is no JSON harms none that follows it', async () => {
  const { heard, push } = listen();
  push('""'.repeat(100_000));
  push(']'.repeat(100_000));
  push('3');
  await expect.poll(() => heard).toEqual(['a payload was not JSON', 'a payload was not JSON', 3]);
});
