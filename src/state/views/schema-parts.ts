// What the schemas of the views are made of. A view can come from a linked host that is hostile, so every size has a
// bound. This host's own views are only typed by the schemas, and are never cut.
import * as z from 'zod';

export const identifier = z.string().min(1).max(512);
export const count = z.int().min(0).max(1e9);
export const milliseconds = z.number().min(0).max(1e13);

/** Text that is cut where it is too long. Never use it for text that the user approves. */
export const clipped = (most = 200) =>
  // A slice would keep the whole text in memory, hence the copy.
  z.string().transform((text) => (text.length > most ? structuredClone(`${text.slice(0, most - 1)}…`) : text));

/** Unlike `z.array`, this gives up at once on too many items, and at the first bad one. */
export function listOf<Item>(item: z.ZodType<Item>, most: number): z.ZodType<Item[]> {
  return z.unknown().transform((input, { issues }) => {
    if (!Array.isArray(input) || input.length > most) {
      issues.push({ code: 'custom', input });
      return z.NEVER;
    }
    const items: Item[] = [];
    for (const each of input) {
      const parsed = item.safeParse(each);
      if (!parsed.success) {
        issues.push({ code: 'custom', input });
        break;
      }
      items.push(parsed.data);
    }
    return items;
  });
}
