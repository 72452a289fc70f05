// Schemas for the kinds of field that every agent's messages have.
import * as z from 'zod';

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

/** Cut and copied, since V8's substrings pin their parent. */
export const shortText = z.string().transform((text) => structuredClone(text.slice(0, 300)));
