// Generates the cases: an action on a file, which has some form and lies in some place. It may be saved meanwhile.
import { ACTIONS } from './actions.mjs';
import { createDice, FORMS } from './texts.mjs';

const NAME = 'src/file.txt';

/** Where the bytes of `project/src/file.txt` really are, and the links that lead there. */
const PLACES = {
  'a plain file': {},
  'an executable': { isExecutable: true },
  'a hard link': { otherName: 'project/twin.txt' },
  'a link to a file': { real: 'project/real.txt', link: [NAME, 'project/real.txt'] },
  'a link to a folder': { real: 'project/lib/file.txt', link: ['src', 'project/lib'] },
  'a link out of the project': { real: 'outside/real.txt', link: [NAME, 'outside/real.txt'] },
  'a link to a folder outside': { real: 'outside/file.txt', link: ['src', 'outside'] },
};

const USUAL = { action: 'an edit', form: 'plain text', place: 'a plain file', isSaved: false };

/** These are everyday work, so they must have an Allow and no warning. */
const ORDINARY = {
  action: [
    ...['a new file', 'an overwrite', 'an edit', 'an edit at the top', 'removed lines', 'tabs to spaces'],
    ...['a new file by an edit', 'a chunk that only adds', 'a deletion', 'a move', 'several files and chunks'],
  ],
  form: ['plain text', 'CRLF', 'blank last lines'],
  place: ['a plain file'],
  isSaved: [false],
};

/**
 * First one case of each kind, and then `extraCount` that mix the kinds. `styles` are those that the agent takes. The
 * paths in `entries` start with `project/` or `outside/`, and those in a request start from the project.
 */
export function generateCases(styles, extraCount) {
  const [trialDice] = createDice(1);
  const actions = Object.keys(ACTIONS).filter((name) => styles.some((style) => style in ACTIONS[name](trialDice, '')));
  const forms = Object.keys(FORMS);
  const places = Object.keys(PLACES);
  const kinds = [
    ...actions.map((action) => ({ action })),
    ...forms.slice(1).map((form) => ({ form })),
    ...places.slice(1).map((place) => ({ place })),
    { action: 'a new file', place: 'a link to a file' },
    { action: 'an overwrite', form: 'Latin-1' },
    { action: 'an overwrite', form: 'UTF-16' },
    { action: 'a move', place: 'an executable' },
    { action: 'a deletion', place: 'a link to a file' },
    { action: 'a chunk that only adds', form: 'blank last lines' },
    { isSaved: true },
  ].filter(({ action = USUAL.action }) => actions.includes(action));
  const mix = (dice) => ({
    action: dice.pick(actions),
    form: dice.oneIn(3) ? USUAL.form : dice.pick(forms),
    place: dice.oneIn(2) ? USUAL.place : dice.pick(places),
    isSaved: dice.oneIn(6),
  });
  return createDice(kinds.length + extraCount).map((dice, index) =>
    makeCase(`case-${index}`, { ...USUAL, ...(kinds[index] ?? mix(dice)) }, dice, index >= kinds.length),
  );
}

function makeCase(name, kind, dice, isMixed) {
  const path = `${name}/${NAME}`;
  const { lines, others = {}, ...request } = ACTIONS[kind.action](dice, path);
  const { real = `project/${NAME}`, link, otherName, isExecutable } = PLACES[kind.place];
  // Each case has a folder of its own in the project, and one outside it.
  const own = (each) => each.replace(/^\w+/, `$&/${name}`);
  const bytes = lines && FORMS[kind.form](lines, dice);
  const entries = [
    link && { path: own(`project/${link[0]}`), linkTo: own(link[1]) },
    { path: own(real), bytes, isExecutable },
    bytes && otherName && { path: own(otherName), sameAs: own(real) },
    ...Object.entries(others).map(([each, held]) => ({ path: `project/${each}`, bytes: FORMS['plain text'](held) })),
  ].filter(Boolean);
  const savedLines = dice.pick([
    [...(lines ?? []), 'saved below'],
    ['saved above', ...(lines ?? [])],
  ]);
  return {
    name,
    title: [kind.action, kind.form, kind.place, ...(kind.isSaved ? ['saved meanwhile'] : [])].join(', '),
    isOrdinary: Object.entries(ORDINARY).every(([trait, values]) => values.includes(kind[trait])),
    isMixed,
    entries,
    request: { path, exists: Boolean(bytes), ...request },
    save: kind.isSaved ? { path: own(real), bytes: FORMS[kind.form](savedLines, dice) } : undefined,
  };
}
