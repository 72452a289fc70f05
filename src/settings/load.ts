import { getNodeValue } from 'jsonc-parser';
import type * as z from 'zod';
import { messageOf } from '../system/errors.ts';
import { parseJsonText, readTextFile } from '../system/text-file.ts';
import { type Settings, settingsSchema } from './schema.ts';

export type Loaded = { settings: Settings; problem?: undefined } | { settings?: undefined; problem: string };

/** A problem names the place and what was expected. It never quotes a value, which could be a token. */
export function loadSettings(path: string): Loaded {
  try {
    const root = parseJsonText(path, readTextFile(path) ?? '', { allowTrailingComma: true });
    const { data, error } = settingsSchema.safeParse(root ? getNodeValue(root) : {});
    return data ? { settings: data } : { problem: `${path}: ${error.issues.map(describeIssue).join('; ')}` };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

function describeIssue(issue: z.core.$ZodIssue): string {
  if (issue.code !== 'unrecognized_keys') return `${issue.path.join('.') || 'the file'}: ${issue.message}`;
  const describeKey = (key: string) => {
    const [group, name] = key.split('.');
    const hint = name ? `; write it as {"${group}": {"${name}": …}}` : '';
    return `${[...issue.path, key].join('.')}: not a setting${hint}`;
  };
  return issue.keys.map(describeKey).join('; ');
}
