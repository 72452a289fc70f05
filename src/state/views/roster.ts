// What to call each session in a given width, so that no two read alike: what differs between them is cut last.
import { textOf, widthOf } from '../../text/cells.ts';
import { type Glyph, HEAD, shorten, takeGlyphs, toGlyphs } from '../../text/shorten.ts';

export type Identity = Description & { key: string; id: string; branch?: string };

/** Safe text, in the order shown. `repo` is `repo ⎇ branch` or part of it, and `place` may end in a piece of the id. */
export type Description = { project: string; name?: string; repo?: string; place?: string };

type Field = {
  key: keyof Description;
  glyphs: Glyph[];
  text: string;
  width: number;
  /** Whether it tells this session from one that has the same earlier fields. */
  isNeeded: boolean;
  /** The first glyph in which it differs from the most similar of those. */
  focus: number;
};

/**
 * Sessions whose projects start alike. A name is never cut in that start, so only these can come to read alike.
 * `byRoom` keeps their descriptions, in the order of `members`, for each width that was asked for.
 */
type Family = { members: Identity[]; byRoom: Map<string, Description[]> };

type Room = { width: number; separatorWidth: number };

const BRANCH_SIGN = '⎇';
const NARROWEST_FIELD = HEAD + 1;
/** With less room than this, a field that is not needed is left out instead of cut. */
const NARROWEST_EXTRA = 8;
const TAG_LENGTH = 4;
const MOST_WIDTHS = 16;

export class Roster {
  readonly #families = new Map<string, Family>();

  constructor(all: readonly Identity[]) {
    for (const [name, members] of groupBy(all, familyName)) this.#families.set(name, { members, byRoom: new Map() });
  }

  /** The pieces fit `width` cells when joined by a separator. From 28 cells, no two sessions read alike. */
  describe(one: Identity, width: number, separatorWidth: number): Description {
    const room = { width, separatorWidth };
    const { members, byRoom } = this.#families.get(familyName(one)) ?? { members: [], byRoom: new Map() };
    const index = members.findIndex(({ key }) => key === one.key);
    // A receipt may name a session that has left the list.
    if (index < 0) return describeFamily([one, ...members], room)[0] ?? { project: '' };

    const roomKey = `${width} ${separatorWidth}`;
    if (byRoom.size > MOST_WIDTHS) byRoom.clear();
    if (!byRoom.has(roomKey)) byRoom.set(roomKey, describeFamily(members, room));
    return byRoom.get(roomKey)?.[index] ?? { project: '' };
  }
}

const familyName = ({ project }: Identity) => textOf(takeGlyphs(projectGlyphs(project), HEAD)).replace(/[ ·…].*/, '');

const projectGlyphs = (project: string) => toGlyphs(project.trim() || '?');

function describeFamily(members: Identity[], room: Room): Description[] {
  const tags = makeTags(members);
  const sessions = members.map((member, index) => ({ fields: fieldsOf(member), tag: tags[index], attempt: 0 }));
  markDifferences(
    sessions.map(({ fields }) => fields),
    0,
  );
  const drafts = sessions.map((session) => ({ ...session, description: layOut(session.fields, room) }));

  // Cuts can still hide a difference. Those that read alike try again with their place, and then with their tag.
  for (let isSettled = false; !isSettled; ) {
    const alike = [...groupBy(drafts, ({ description }) => reading(description)).values()].filter(
      ({ length }) => length > 1,
    );
    const open = alike.flat().filter(({ attempt }) => attempt < 2);
    for (const draft of open) {
      draft.attempt++;
      const isTagged = draft.attempt === 2;
      for (const field of draft.fields) if (field.key === 'place') field.isNeeded = !isTagged;
      draft.description = isTagged ? layOutTagged(draft.fields, draft.tag ?? '', room) : layOut(draft.fields, room);
    }
    isSettled = open.length === 0;
  }
  return drafts.map(({ description }) => description);
}

/** Nobody tells two sessions apart by where a separator falls. */
const reading = (description: Description) => Object.values(description).join(' ').replace(/[ ·]+/g, ' ');

function fieldsOf({ project, name = '', repo = '', branch = '', place = '' }: Identity): Field[] {
  const repository = [repo !== project && repo, branch && branch !== project && `${BRANCH_SIGN} ${branch}`];
  const field = (key: Field['key'], glyphs: Glyph[]): Field => ({
    key,
    glyphs,
    text: textOf(glyphs),
    width: widthOf(glyphs),
    isNeeded: key === 'project',
    focus: 0,
  });
  return [
    field('project', projectGlyphs(project)),
    field('name', toGlyphs(name)),
    field('repo', toGlyphs(repository.filter(Boolean).join(' '))),
    field('place', toGlyphs(place)),
  ];
}

/**
 * Marks the fields that tell these sessions apart, given that they agree in the fields before `index`. The texts are
 * sorted, so that the one most like each is its neighbour.
 */
function markDifferences(sessions: Field[][], index: number): void {
  if (sessions.length < 2 || !sessions[0]?.[index]) return;
  const byText = groupBy(sessions, (fields) => fields[index]?.text ?? '');
  const groups = [...byText.keys()].sort().map((text) => byText.get(text) ?? []);
  const glyphsAt = (at: number) => groups[at]?.[0]?.[index]?.glyphs ?? [];
  for (const [at, group] of groups.entries()) {
    const focus = Math.max(sharedLength(glyphsAt(at), glyphsAt(at - 1)), sharedLength(glyphsAt(at), glyphsAt(at + 1)));
    if (groups.length > 1) for (const fields of group) Object.assign(fields[index] ?? {}, { isNeeded: true, focus });
    markDifferences(group, index + 1);
  }
}

function sharedLength(a: Glyph[], b: Glyph[]): number {
  const at = a.findIndex((glyph, index) => glyph.text !== b[index]?.text);
  return at < 0 ? a.length : at;
}

/** The needed fields share the width, and the others take what is left, in order. */
function layOut(all: Field[], { width, separatorWidth }: Room): Description {
  const fields = all.filter(({ text }) => text);
  const needed = fields.filter(({ isNeeded }) => isNeeded);
  const total = (widest: number) =>
    needed.reduce((sum, field) => sum + Math.min(field.width, widest) + separatorWidth, -separatorWidth);
  while (needed.length > 1 && total(NARROWEST_FIELD) > width) needed.pop();
  let widest = Math.min(width, Math.max(...needed.map((field) => field.width)));
  while (widest > 0 && total(widest) > width) widest--;

  let left = width - total(widest);
  const description: Description = { project: '' };
  for (const field of fields) {
    const room = left - separatorWidth;
    if (needed.includes(field)) description[field.key] = shorten(field.glyphs, widest, field.focus);
    else if (field.width <= room || (field.key !== 'place' && room >= NARROWEST_EXTRA)) {
      description[field.key] = shorten(field.glyphs, room);
      left = room - Math.min(field.width, room);
    }
  }
  return description;
}

function layOutTagged(fields: Field[], tag: string, room: Room): Description {
  const width = room.width - room.separatorWidth - tag.length;
  if (width < NARROWEST_FIELD) return layOut(fields, room);
  const description = layOut(fields, { ...room, width });
  return { ...description, place: description.place ? `${description.place} ${tag}` : tag };
}

/** The start of each id, else its end, else a number: whichever differs for all. */
function makeTags(members: Identity[]): string[] {
  const ids = members.map(({ id }) => id.replace(/[^a-z\d]/gi, ''));
  const pieces = [ids.map((id) => id.slice(0, TAG_LENGTH)), ids.map((id) => id.slice(-TAG_LENGTH))];
  const distinct = pieces.find((each) => new Set(each).size === ids.length);
  if (distinct) return distinct.map((piece) => `#${piece}`);
  // By id, so that a session keeps its number when the list is sorted again.
  const order = members
    .map(({ id }, index) => ({ id, index }))
    .sort((a, b) => Number(a.id > b.id) - Number(a.id < b.id));
  const tags: string[] = [];
  for (const [rank, { index }] of order.entries()) tags[index] = `#${rank + 1}`;
  return tags;
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
