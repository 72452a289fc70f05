import { createHash } from 'node:crypto';

/** Eight hex digits that stand for a text without telling it. */
export const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 8);
