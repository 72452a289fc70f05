// Reads what an agent sends, and the kinds of field that every agent's messages have.
import * as z from 'zod';
import { parseJson } from '../../hooks/json.ts';
import { readTail } from '../../system/files/file-tail.ts';
import { maskStart } from '../../text/secrets/mask.ts';

const LONGEST_SHORT_TEXT = 300;

export type Fields = Record<string, unknown>;

/** `data` is missing if the JSON has another shape, and if there is a `problem` with the JSON itself. */
export function readJson<Data>(bytes: Buffer, schema: z.ZodType<Data>) {
  const json = parseJson(bytes);
  if (json.problem !== undefined) return { problem: json.problem, depth: 0 };
  return { data: schema.safeParse(json.value).data, depth: json.depth };
}

/** The rows near the end of a file of JSON lines, the last one first. A row of another shape is left out. */
export async function* readLastRows<Row>(path: string, mostBytes: number, schema: z.ZodType<Row>) {
  for (const line of (await readTail(path, mostBytes)).split('\n').reverse()) {
    const { data } = readJson(Buffer.from(line), schema);
    if (data) yield data;
  }
}

export const keepValid = <Item>(items: unknown[], schema: z.ZodType<Item>) =>
  items.flatMap((item) => schema.safeParse(item).data ?? []);

/** A value of a shape that we do not know counts as missing. */
export const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

/** `z.record` would copy the object, and so lose a key named `__proto__` from what the user is shown. */
export const fields = z.custom<Fields>((value) => typeof value === 'object' && value !== null && !Array.isArray(value));

export const identifier = z.string().min(1).max(200);

export const filePath = z.string().max(4096);

export const directory = filePath.transform((path) => path.replace(/(?<=.)\/$/, ''));

export const processId = z.coerce.number().pipe(z.int32().positive());

/**
 * A text that has to be cut loses its secrets first, since a page could not tell half of one from other words. It is
 * copied, since in V8 a substring keeps the whole string in memory.
 */
export const shortText = z
  .string()
  .transform((text) => structuredClone(text.length > LONGEST_SHORT_TEXT ? maskStart(text, LONGEST_SHORT_TEXT) : text));
