// A request as the blocks of text that the glance shows, unabridged.
import type { Field, FileEffect, Offer, Range, RequestBody } from '../../state/source.ts';
import type { Tone } from '../../text/cells.ts';
import type { DiffLine } from '../../text/diff.ts';
import { plural } from '../../text/duration.ts';

/** The first five are one line however they are written: a line break in them is shown as a marker. */
export type BlockKind = 'title' | 'note' | 'field' | 'claim' | 'gap' | 'code' | 'same' | 'added' | 'removed';

export type Mark = Range & { tone: Tone };

type Part = { kind: BlockKind; text: string; marks?: Mark[] /** Of its first line in a file. */; number?: number };

/** Blocks share one run of offsets, with a gap of one after each, so that a place in the document is one number. */
export type Block = Part & { start: number };

export type Document = {
  blocks: Block[];
  length: number;
  /** How much must be read before the short cut is offered. Only for a file is that less than all. */
  requiredLength: number;
  /** The digits of the highest line number. */
  numberWidth: number;
};

const CHANGES: Record<FileEffect['change'], string> = {
  create: 'New file',
  overwrite: 'Overwrite',
  edit: 'Edit',
  write: 'Write',
  delete: 'Delete',
};

const OFFERS: Record<Offer['kind'], string> = {
  rule: 'Allow from now on?',
  edits: 'Allow, and accept edits for this session?',
};

export const nameChange = ({ change }: FileEffect) => CHANGES[change];

/** `agent` is its name. `skippedContext` lines are left out before a diff's first change, to bring that into sight. */
export function describeRequest(body: RequestBody, agent: string, skippedContext = 0): Document {
  const { effect, description } = body;
  const extras = [...body.notes.map((text): Part => ({ kind: 'note', text })), ...body.fields.flatMap(describeField)];
  const claim: Part[] = description ? [{ kind: 'claim', text: `${agent} says: ${description}` }] : [];
  switch (effect.kind) {
    case 'command': {
      const marks = effect.programs.map((range): Mark => ({ ...range, tone: 'strong' }));
      const command: Part = { kind: 'code', text: effect.command, marks };
      const title = describeTitle([body.tool, 'strong'], [' in ', 'dim'], [body.folder, 'plain']);
      return toDocument([title, ...extras, command, ...claim]);
    }
    case 'fields':
      return toDocument([describeTitle([body.tool, 'strong']), ...extras, ...claim]);
    case 'file':
      return describeFile(effect, [...extras, ...claim], skippedContext);
    default:
      throw new Error(`cannot draw ${effect.kind}`);
  }
}

export function describeOffer({ kind, terms }: Offer): Document {
  const parts = terms.flatMap(({ scope, text }): Part[] => [
    { kind: 'field', text: scope },
    { kind: 'code', text },
  ]);
  return toDocument([describeTitle([OFFERS[kind], 'waiting']), ...parts]);
}

function describeFile(effect: FileEffect, extras: Part[], skippedContext: number): Document {
  const { path, target, problem, content, added, removed } = effect;
  const title = describeTitle(
    [`${nameChange(effect)} `, effect.change === 'overwrite' ? 'waiting' : 'plain'],
    [path, 'strong'],
    [target ? ', a link to ' : '', 'waiting'],
    [target ?? '', 'strong'],
    [`   +${added}`, 'added'],
    [` -${removed}`, 'removed'],
  );
  const warning: Part[] = problem ? [{ kind: 'note', text: `Could not compare with the file: ${problem}` }] : [];
  const lines =
    typeof content === 'string' ? describeWholeText(content) : content.map((line) => describeLine(line, !problem));
  const firstChange = lines.findIndex(({ kind }) => kind === 'added' || kind === 'removed');
  const lead = lines.slice(0, Math.max(0, firstChange)).filter(({ kind }) => kind !== 'gap');
  const context = lead.filter(({ kind }, index) => kind !== 'same' || index >= skippedContext);
  const head = [title, ...warning, ...extras, ...context];
  const document = toDocument(head.concat(lines.slice(Math.max(0, firstChange))));
  const change = firstChange < 0 ? undefined : document.blocks[head.length];
  const highest =
    typeof content === 'string' ? added : lines.reduce((most, { number = 0 }) => Math.max(most, number), 0);
  return {
    ...document,
    requiredLength: change ? change.start + 1 : document.length,
    numberWidth: highest && String(highest).length,
  };
}

function describeWholeText(text: string): Part[] {
  if (text === '') return [{ kind: 'gap', text: 'The file will be empty.' }];
  return [{ kind: 'added', text: text.endsWith('\n') ? text.slice(0, -1) : text, number: 1 }];
}

function describeLine(line: DiffLine, hasNumbers: boolean): Part {
  if (line.kind === 'gap') return { kind: 'gap', text: plural(line.count, 'unchanged line') };
  if (line.kind === 'note') return { kind: 'note', text: line.text };
  const tone = line.kind === 'added' ? 'added-word' : 'removed-word';
  const marks = line.stressed?.map((range): Mark => ({ ...range, tone }));
  return { kind: line.kind, text: line.text, marks, number: hasNumbers ? line.number : undefined };
}

function describeField({ name, text, isString }: Field): Part[] {
  const marks: Mark[] = [{ start: 0, end: name.length, tone: 'dim' }];
  if (!isString && !text.includes('\n')) return [{ kind: 'field', text: `${name}: ${text}`, marks }];
  return [
    { kind: 'field', text: name, marks },
    { kind: 'code', text },
  ];
}

function describeTitle(...pieces: [text: string, Tone][]): Part {
  let text = '';
  const marks = pieces.map(([piece, tone]): Mark => {
    text += piece;
    return { start: text.length - piece.length, end: text.length, tone };
  });
  return { kind: 'title', text, marks };
}

function toDocument(parts: Part[]): Document {
  let length = 0;
  const blocks = parts.map((part) => {
    const start = length;
    length += part.text.length + 1;
    return { ...part, start };
  });
  return { blocks, length, requiredLength: length, numberWidth: 0 };
}
