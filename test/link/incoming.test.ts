import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Incoming } from '../../src/link/desk/incoming.ts';
import { Mirror } from '../../src/link/desk/mirror.ts';
import { HELLO, page, request, session, toBytes, views } from './samples.mjs';

const FULL = views({ sessions: [session('s', { name: 'é文😀' })], requests: [request('r', 's')], pages: [page('s')] });

/** As a connection does, it reads no further than a failure. */
function hear(chunks, incoming = new Incoming()) {
  const heard = [];
  for (const chunk of chunks) if (heard.at(-1)?.type !== 'failure') heard.push(...incoming.read(chunk));
  return heard;
}

const causeOf = (...messages) => hear([toBytes(HELLO, ...messages)]).at(-1).failure?.cause;

const listPaths = (value) =>
  Object.entries(typeof value === 'object' ? value : {}).flatMap(([key, inner]) => [
    [key],
    ...listPaths(inner).map((path) => [key, ...path]),
  ]);

test('messages come out the same wherever the bytes are cut, and whatever greeting comes first', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.array(fc.nat(1500)), (greeting, cuts) => {
      const bytes = Buffer.concat([Buffer.from(`${greeting}\n`), toBytes(HELLO, FULL)]);
      const ends = [...cuts.sort((a, b) => a - b), Infinity];
      const chunks = ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end));
      expect(hear(chunks)).toEqual([{ type: 'hello', id: 'service' }, FULL]);
    }),
  );
});

test('any bytes in place of a message cut the host off', () => {
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array(), fc.json()), (junk) => {
      const heard = hear([toBytes(HELLO), Buffer.from(junk), Buffer.from('\n'), toBytes(FULL)]);
      expect(heard.map(({ type }) => type)).toEqual(['hello', 'failure']);
    }),
  );
});

test('views with any value in any place are refused, or give only safe pages and keys of that host', () => {
  const nasty = fc.constantFrom('\x1b]2;x\x07', '\u202e', '-execute', '@other/s', 'x'.repeat(5000), -1, 1e300);
  const paths = [...listPaths(FULL), ['sessions', 0, 'host'], ['pages', 0, 'tmux']];
  let accepted = 0;
  fc.assert(
    fc.property(fc.constantFrom(...paths), fc.oneof(nasty, fc.jsonValue()), (path, value) => {
      const message = structuredClone(FULL);
      path.slice(0, -1).reduce((inner, key) => inner[key], message)[path.at(-1)] = value;
      const [, heard] = hear([toBytes(HELLO, message)]);
      if (heard.type !== 'views') return;
      accepted++;
      const mirror = new Mirror('build');
      mirror.apply(heard, 0);
      for (const { view } of mirror.sessions) expect([view.host, view.key.slice(0, 7)]).toEqual(['build', '@build/']);
      for (const { view } of mirror.requests) expect(view.sessionKey).toBe(mirror.sessions[0].view.key);
      for (const { key, title, subtitle, body, tmux } of mirror.pages) {
        expect([key, tmux]).toEqual([expect.stringMatching(/^build:[\w@%-]+$/), undefined]);
        expect(title + subtitle + body).not.toMatch(/[\p{Cc}\u202e]/u);
      }
      expect(JSON.stringify(mirror).length).toBeLessThan(4000);
    }),
    { numRuns: 2000 },
  );
  expect(accepted).toBeGreaterThan(100);
});

test('a host may list a thousand sessions, and no more', () => {
  const sessions = Array.from({ length: 1000 }, (_, index) => session(`s${index}`));
  expect(causeOf(views({ sessions }), views({ gone: ['s0'], sessions: [session('new')] }))).toBeUndefined();
  expect(causeOf(views({ sessions }), views({ sessions: [session('new')] }))).toContain('more than 1000 sessions');
});

test('a flood of messages or of pages, an endless greeting and a result that nobody asked for are cut off', () => {
  expect(causeOf(...Array(5000).fill({ type: 'pong', at: 1 }))).toContain('a flood');
  const paging = Array.from({ length: 500 }, (_, index) => views({ pages: [page('s', { cause: `${index}` })] }));
  expect(causeOf(...paging)).toContain('a flood');
  expect(hear([Buffer.alloc(65_536, '\n')]).at(-1).failure.cause).toContain('too much');
  expect(causeOf({ type: 'result', id: 1, value: 'done' })).toContain('no part of a link');
});

test('a request’s body may be large once it is asked for, but not all structure', () => {
  const body = { tool: 'Bash', folder: '~', notes: [], fields: [] };
  const value = { ...body, effect: { kind: 'command', command: '"[\\'.repeat(2_000_000), programs: [] } };
  const hearResult = (name, result) => {
    const incoming = new Incoming();
    incoming.asked.set(1, name);
    return hear([toBytes(HELLO, { type: 'result', id: 1, value: result })], incoming)[1];
  };
  expect(hearResult('fetch', value).value.effect.command === value.effect.command).toBe(true);
  expect(hearResult('act', value).failure.cause).toContain('too much');
  expect(hearResult('fetch', { ...value, extra: Array(600_000).fill({}) }).type).toBe('failure');
});

test('a desk ignores the messages, fields, figures and actions of a newer host, and keeps the rest', () => {
  const news = { mood: 'calm', figures: { model: 'opus', heat: 9 }, actions: ['teleport', 'prompt'] };
  const message = views({ sessions: [session('s', news)], weather: 'sunny' });
  expect(hear([toBytes(HELLO, { type: 'gossip', of: [1] }, message)]).slice(1)).toEqual([
    { type: 'unknown' },
    views({ sessions: [session('s', { figures: { model: 'opus' }, actions: ['prompt'] })] }),
  ]);
});
