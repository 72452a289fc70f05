// What is fetched over a link, and what is done through it. A request is approved as it is shown, so none of it is cut.
import * as z from 'zod';
import { type Action, type Detail, type FileEffect, MOST_OPTIONS, type RequestBody } from '../../state/views/source.ts';
import type { DiffLine } from '../../text/diff.ts';
import { clipped, count, identifier, listOf, schemaOf } from './parts.ts';

const MOST_ITEMS = 100_000;

const text = z.string();
const ranges = listOf(z.object({ start: count, end: count }), MOST_ITEMS);

const diffLine = schemaOf<DiffLine>()(
  z.discriminatedUnion('kind', [
    z.object({ kind: z.enum(['same', 'added', 'removed']), number: count, text, stressed: ranges.optional() }),
    z.object({ kind: z.literal('gap'), count }),
    z.object({ kind: z.literal('note'), text }),
  ]),
);

const fileEffect = z.object({
  kind: z.literal('file'),
  change: z.enum(['create', 'overwrite', 'edit', 'write', 'delete']),
  path: text,
  target: text.optional(),
  problem: text.optional(),
  movedTo: text.optional(),
  part: text.optional(),
  warnings: listOf(text, 100),
  added: count,
  removed: count,
  content: listOf(diffLine, MOST_ITEMS),
});

const question = z.object({
  text,
  header: text.optional(),
  isMultiple: z.boolean(),
  takesOtherWords: z.boolean(),
  options: listOf(z.object({ label: text, description: text.optional(), preview: text.optional() }), MOST_OPTIONS),
});

export const bodySchema = schemaOf<RequestBody>()(
  z.object({
    tool: text,
    folder: text,
    notes: listOf(text, MOST_ITEMS),
    fields: listOf(z.object({ name: text, text, isString: z.boolean() }), MOST_ITEMS),
    description: text.optional(),
    offer: z
      .object({ kind: z.enum(['rule', 'edits']), terms: listOf(z.object({ scope: text, text }), 1000) })
      .optional(),
    takesNoReason: z.boolean().optional(),
    noAllow: text.optional(),
    version: identifier.optional(),
    effect: z.discriminatedUnion('kind', [
      z.object({ kind: z.literal('command'), command: text, programs: ranges }),
      fileEffect,
      z.object({ kind: z.literal('files'), files: listOf(schemaOf<FileEffect>()(fileEffect), 1000) }),
      z.object({ kind: z.literal('fields') }),
      z.object({ kind: z.literal('questions'), questions: listOf(question, 100) }),
      z.object({ kind: z.literal('plan'), text }),
    ]),
  }),
);

export const detailSchema = schemaOf<Detail>()(
  z.discriminatedUnion('kind', [
    z.object({ kind: z.enum(['reply', 'earlier-reply', 'question', 'plan']), text: clipped(70_000) }),
    z.object({ kind: z.enum(['none', 'private']) }),
  ]),
);

const choice = z.object({ options: listOf(count, MOST_OPTIONS), otherWords: text.optional() });

export const actionSchema = schemaOf<Action>()(
  z.discriminatedUnion('kind', [
    z.object({
      kind: z.literal('answer'),
      requestId: identifier,
      version: identifier.optional(),
      decision: z.discriminatedUnion('kind', [
        z.object({
          kind: z.literal('allow'),
          takesOffer: z.boolean().optional(),
          choices: listOf(choice, 100).optional(),
        }),
        z.object({ kind: z.literal('deny'), reason: text.optional() }),
      ]),
    }),
    z.object({ kind: z.literal('toggle-read'), sessionKey: identifier }),
  ]),
);
