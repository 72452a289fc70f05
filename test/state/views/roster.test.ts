import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { Roster } from '../../../src/state/views/roster.ts';

const withKey = (session) => ({ key: `${session.id} ${session.place}`, ...session });
const describeSession = (one, all, width, separatorWidth = 2) =>
  new Roster(all.map(withKey)).describe(withKey(one), width, separatorWidth);

function describeSessions(sessions, width, separatorWidth = 2) {
  const all = sessions.map((session, key) => ({ ...session, key }));
  const roster = new Roster(all);
  return all.map((one) => roster.describe(one, width, separatorWidth));
}

const join = ({ project, name, repo, place }, separator = '  ') =>
  [project, name, repo, place].filter(Boolean).join(separator);
const read = (width: number, ...sessions: object[]) =>
  describeSessions(
    sessions.map((session, index) => ({ project: 'api', id: `${index}f3a-77`, ...session })),
    width,
  ).map((each) => join(each));

test.each([
  [60, 'api  Rate-limit the login  shop ⎇ rate-limit  work:3'],
  [45, 'api  Rate-limit the login  shop ⎇ rate-limit'],
  [34, 'api  Rate-limit the login  work:3'],
  [20, 'api  Rate-limit the…'],
  [8, 'api'],
  [2, 'a…'],
])('in %i cells a lone session reads %j', (width, text) => {
  expect(read(width, { name: 'Rate-limit the login', repo: 'shop', branch: 'rate-limit', place: 'work:3' })).toEqual([
    text,
  ]);
});

test('what only repeats the project is left out', () => {
  expect(read(40, { repo: 'api', branch: 'main' })).toEqual(['api  ⎇ main']);
  expect(read(40, { repo: 'shop', branch: 'api' })).toEqual(['api  shop']);
});

test('two worktrees with one folder name and one long name show their repositories', () => {
  const session = { project: 'fix-auth', name: 'Make the comparison constant-time', branch: 'fix-auth' };
  expect(read(32, { ...session, repo: 'shop-api' }, { ...session, repo: 'shop-web' })).toEqual([
    'fix-auth  Make the co…  shop-api',
    'fix-auth  Make the co…  shop-web',
  ]);
});

test('a shared start is cut in the middle, in a name, a branch or a project', () => {
  const start = 'Migrate the billing service to';
  expect(read(28, { name: `${start} Postgres` }, { name: `${start} SQLite` })).toEqual([
    'api  Migrate the bi…Postgres',
    'api  Migrate the bill…SQLite',
  ]);
  const branch = (end: string) => ({ branch: `feature/very-long-shared-${end}-and-a-long-shared-end` });
  expect(read(28, branch('red'), branch('blue'))).toEqual([
    expect.stringContaining('…red-'),
    expect.stringContaining('…blue-'),
  ]);
  const project = (end: string) => ({ project: `company-platform-services-gateway-${end}` });
  expect(read(28, project('eu'), project('us'))).toEqual([
    'company-platform-services…eu',
    'company-platform-services…us',
  ]);
});

test('failing those the place tells them apart, and failing that a piece of the id', () => {
  const name = 'Make the comparison constant-time';
  expect(read(28, { name, place: 'work:2' }, { name, place: 'work:3' })).toEqual([
    'api  Make the compa…  work:2',
    'api  Make the compa…  work:3',
  ]);
  expect(read(28, { place: 'work:2' }, { place: 'work:2' })).toEqual(['api  work:2 #0f3a', 'api  work:2 #1f3a']);
  expect(read(28, { id: 'same' }, { id: 'same' })).toEqual(['api  #1', 'api  #2']);
});

test('names that are drawn alike count as alike, and hidden characters are measured by their names', () => {
  expect(read(28, { name: 'é 👍🏽' }, { name: 'e\u0301  👍' })).toEqual(['api  é 👍  #0f3a', 'api  é 👍  #1f3a']);
  expect(read(28, { name: 'a\x1b' })).toEqual(['api  a<ESC>']);
});

const text = fc.string({
  unit: fc.constantFrom(
    'a',
    'b',
    'a-long-shared-piece-',
    ' ',
    ' · ',
    '…',
    '日本語',
    '👩‍💻',
    '\x1b',
    '<ESC>',
    '#1',
    'é',
  ),
  maxLength: 4,
});
// A few texts for each list, so that its sessions have much in common.
const sessions = fc.array(text, { minLength: 1, maxLength: 5 }).chain((texts) => {
  const some = fc.tuple(fc.constantFrom(...texts), fc.constantFrom('', ...texts)).map((pair) => pair.join(''));
  const identity = fc.record(
    {
      project: fc.constantFrom(...texts),
      name: some,
      repo: some,
      branch: some,
      place: some,
      id: fc.oneof(fc.uuid(), some),
    },
    { requiredKeys: ['project', 'id'] },
  );
  return fc.array(identity, { maxLength: 30, size: 'max' });
});
const separator = fc.constantFrom('  ', ' · ');

test('from 28 cells no two sessions read alike', () => {
  const width = fc.oneof(fc.constant(28), fc.integer({ min: 28, max: 120 }));
  const property = fc.property(sessions, width, separator, (all, width, between) => {
    const texts = describeSessions(all, width, between.length).map((each) => join(each, between));
    expect(new Set(texts).size).toBe(all.length);
  });
  fc.assert(property, { numRuns: 500 });
});

test('at any width the pieces fit, are safe, and start with the project', () => {
  const property = fc.property(sessions, fc.integer({ min: 1, max: 80 }), separator, (all, width, between) => {
    for (const description of describeSessions(all, width, between.length)) {
      expect(stringWidth(join(description, between))).toBeLessThanOrEqual(width);
      expect(join(description)).not.toMatch(/\p{C}/u);
      expect(description.project).not.toBe('');
    }
  });
  fc.assert(property);
});

test('one session reads as it does among all, in whatever order they are, and also as a copy', () => {
  const property = fc.property(sessions, fc.integer({ min: 28, max: 60 }), (some, width) => {
    const all = some.map((session, index) => ({ ...session, id: `${session.id}/${index}` }));
    const reversed = all.toReversed();
    expect(all.map((one) => describeSession({ ...one }, reversed, width, 3))).toEqual(describeSessions(all, width, 3));
  });
  fc.assert(property, { numRuns: 100 });
});

test('a session that has left the list is still told from those in it', () => {
  expect(join(describeSession({ project: 'api', id: 'gone' }, [{ project: 'api', id: 'here' }], 28))).toBe(
    'api  #gone',
  );
});
