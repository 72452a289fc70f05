// A short digest that stands for a tool's input, by which a request is tied to its call.
import { createHash } from 'node:crypto';

/** A longer string is hashed as it is, since writing 16 MiB out as JSON costs five times as much. */
const LONGEST_WRITTEN = 4096;

export const fingerprintOf = (value: unknown) => digest(JSON.stringify(value, abridge));

/** The first character keeps a short string from passing for the digest of a long one. */
function abridge(_name: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return value.length > LONGEST_WRITTEN ? `#${digest(value)}` : `=${value}`;
}

const digest = (text: string) => createHash('sha256').update(text).digest('base64url');
