// The kinds of field that every agent's messages have, and how one is shown.
import * as z from 'zod';
import type { Field } from '../../state/views/request-body.ts';
import { maskStart } from '../../text/secrets/mask.ts';

const LONGEST_SHORT_TEXT = 300;

/** Missing, or of a shape that we do not know. */
export const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

export const identifier = z.string().min(1).max(200);

export const processId = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1);

export const directory = z
  .string()
  .max(4096)
  .transform((path) => path.replace(/(?<=.)\/$/, ''));

/**
 * A text that has to be cut loses its secrets first, since a page could not tell half of one from other words. It is
 * copied, since V8's substrings pin their parent.
 */
export const shortText = z
  .string()
  .transform((text) => structuredClone(text.length > LONGEST_SHORT_TEXT ? maskStart(text, LONGEST_SHORT_TEXT) : text));

/** A value that is no string is shown as JSON, with this many spaces of indent. */
export function toField(name: string, value: unknown, indent = 0): Field {
  const isString = typeof value === 'string';
  return { name, isString, text: isString ? value : JSON.stringify(value, null, indent) };
}
