import { expect, test } from 'vitest';
import { gather, merge } from '../../src/link/desk/merge.ts';
import { Mirror } from '../../src/link/desk/mirror.ts';
import { planPhonePages } from '../../src/link/desk/phone.ts';
import { ADDRESS, KEY } from '../support/fake-secrets.mjs';
import { page, request, session, views } from './samples.mjs';

const OPEN = { names: true, replies: true };

const deskUsedAt = (usedAt) => ({
  settings: { ntfy: { afterSeconds: 0.5 } },
  servers: new Map([['socket', { clients: [{ usedAt }] }]]),
});

function waiting(id, fields) {
  const view = session(id, fields);
  return { ...view, phoneCause: { id: 'wait', status: view.status } };
}

function mirrorOf(fields) {
  const mirror = new Mirror('build');
  mirror.apply(views(fields), 10_000);
  return mirror;
}

test('far sessions and requests take their places by age, which goes on growing on the desk', () => {
  const sessions = [session('idle', { state: 'ready' }), session('new'), session('old', { ageMs: 9000 })];
  const mirror = mirrorOf({ sessions, requests: [request('a', 'old', 9000), request('b', 'new', 1000)] });
  const near = { sessions: [session('mine', { ageMs: 7000 })], requests: [request('c', 'mine')], pages: [] };
  const merged = merge({ readAt: 12_000, arrivalOf: () => 5000, read: () => near }, gather([mirror], OPEN));
  expect(merged.sessions.map(({ id, ageMs }) => `${id} ${ageMs}`)).toEqual([
    'old 11000',
    'mine 7000',
    'new 3000',
    'idle 3000',
  ]);
  expect(merged.requests.map(({ id }) => id)).toEqual(['@build/a', 'c', '@build/b']);
});

test('without its host’s consent a session takes no prompt, and says how it would', () => {
  const [{ view }] = mirrorOf({ sessions: [session('s')], takesAnswers: false }).sessions;
  expect([view.actions, view.advice.prompt]).toEqual([[], expect.stringMatching(/link\.answers.*build/)]);
});

test('the desk’s privacy settings keep a far name and reply out of its rows and pages', () => {
  const pages = [page('s', { subtitle: 'SECRET · api', body: 'SECRET', urgent: false })];
  const mirror = mirrorOf({ sessions: [session('s', { name: 'SECRET' })], pages });
  expect(JSON.stringify(gather([mirror], OPEN)).match(/SECRET/g)).toHaveLength(3);
  expect(JSON.stringify(gather([mirror], { names: false, replies: false }))).not.toContain('SECRET');
});

test('the phone is paged once a far session has waited, and the desk has been idle, for long enough', () => {
  const mirror = mirrorOf({ sessions: [waiting('s', { name: 'SECRET' }), session('t', { state: 'working' })] });
  const text = { title: 'Claude needs you', subtitle: 'build · api', body: 'Wants to run: make' };
  expect(planPhonePages(deskUsedAt(0), mirror.sessions)).toMatchObject([{ dueAt: 9500, page: text }]);
  expect(planPhonePages(deskUsedAt(20_000), mirror.sessions)).toMatchObject([{ dueAt: 20_500 }]);
  mirror.lose();
  expect(planPhonePages(deskUsedAt(0), mirror.sessions)).toEqual([]);
});

test('a secret that a host leaves in a page or a row reaches neither the desktop nor the phone', () => {
  const sessions = [waiting('s', { project: KEY, status: { verb: 'Wants to read', object: KEY } })];
  const mirror = mirrorOf({ sessions, pages: [page('s', { title: KEY, subtitle: `Try ${KEY}`, body: ADDRESS })] });
  expect(gather([mirror], OPEN).pages).toMatchObject([
    { title: '•••', subtitle: 'build · Try •••', body: 'postgres://app:•••@db.example.com/app' },
  ]);
  expect(planPhonePages(deskUsedAt(0), mirror.sessions)).toMatchObject([
    { page: { subtitle: 'build · •••', body: 'Wants to read •••' } },
  ]);
});
