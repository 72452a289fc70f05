import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FrameParser, PAYLOAD_LIMIT } from '../../src/hooks/frames.ts';

function listen() {
  const heard = { messages: [], dropped: [] };
  const parser = new FrameParser({
    openReply: (pid) => `reply ${pid}`,
    onMessage: (message) => heard.messages.push({ ...message, payload: message.payload.toString() }),
    onDropped: (reason, reply) => heard.dropped.push([reason, reply]),
  });
  return {
    ...heard,
    parser,
    push: (...frames) => parser.push(Buffer.concat(frames.map((frame) => Buffer.from(frame))), 0),
  };
}

/** Cut by bytes, as `fold -b` does, even inside a character. */
function framesOf(pid, text, size = 480, mode = 'go') {
  const bytes = Buffer.from(text);
  const frames = [Buffer.from(`1 ${pid} b hook ${mode}\n`), Buffer.from(`1 ${pid} v TMUX_PANE=%${pid}\n`)];
  for (let at = 0; at < bytes.length; at += size)
    frames.push(Buffer.concat([Buffer.from(`1 ${pid} d `), bytes.subarray(at, at + size), Buffer.from('\n')]));
  return [...frames, Buffer.from(`1 ${pid} e \n`)];
}

test('messages come out whole, however their frames interleave with each other and with junk', () => {
  const text = fc.string({ unit: 'grapheme', size: 'medium' }).map((value) => JSON.stringify(value));
  const junk = fc.oneof(
    fc.uint8Array({ maxLength: 700, size: 'max' }).map((bytes) => Buffer.concat([bytes, Buffer.from('\n')])),
    fc
      .tuple(fc.constantFrom('1 99 b ', '1 99 d ', '1 99 v ', '2 1 e ', '1 0 b '), fc.string())
      .map((parts) => `${parts.join('')}\n`),
  );
  const dice = fc.infiniteStream(fc.nat(999));
  const property = fc.property(
    fc.array(text, { minLength: 1, maxLength: 6 }),
    fc.array(junk),
    dice,
    (texts, noise, rolls) => {
      const roll = (sides) => rolls.next().value % sides;
      const queues = [...texts.map((each, index) => framesOf(index + 1, each, 1 + roll(40))), [...noise]];
      const frames = [];
      while (queues.some((queue) => queue.length > 0))
        frames.push(
          ...queues[roll(queues.length)].splice(0, 1),
          ...(queues.find((queue) => queue.length > 0)?.splice(0, 1) ?? []),
        );
      const stream = Buffer.concat(frames.map((frame) => Buffer.from(frame)));
      const { push, messages } = listen();
      for (let at = 0, size = 0; at < stream.length; at += size) {
        size = 1 + roll(300);
        push(stream.subarray(at, at + size));
      }
      expect(
        messages.sort((a, b) => a.pid - b.pid).map(({ payload, variables }) => [payload, variables.TMUX_PANE]),
      ).toEqual(texts.map((each, index) => [each, `%${index + 1}`]));
    },
  );
  fc.assert(property);
});

test('a payload over 16 MiB is dropped with its reply, and its neighbour is not', () => {
  const { parser, push, messages, dropped } = listen();
  const [begin, ...rest] = framesOf(2, 'small');
  push(begin);
  parser.push(Buffer.concat(framesOf(1, 'x'.repeat(PAYLOAD_LIMIT + 1), 480, 'wait')), 0);
  push(...rest);
  expect(dropped).toEqual([['a payload was over 16 MiB', 'reply 1']]);
  expect(messages.map(({ payload }) => payload)).toEqual(['small']);
});

test('a payload of exactly 16 MiB is kept', () => {
  const { parser, messages } = listen();
  parser.push(Buffer.concat(framesOf(1, 'x'.repeat(PAYLOAD_LIMIT))), 0);
  expect(messages[0].payload.length).toBe(PAYLOAD_LIMIT);
});

test('an unfinished message expires, and a reused pid starts afresh', () => {
  const { parser, push, messages, dropped } = listen();
  push(...framesOf(1, 'lost').slice(0, -1), ...framesOf(2, 'old').slice(0, -1), ...framesOf(2, 'new'));
  parser.expire(60_000);
  push('1 1 e \n');
  expect(messages.map(({ payload }) => payload)).toEqual(['new']);
  expect(dropped).toHaveLength(2);
});
