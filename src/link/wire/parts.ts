// What the link's schemas are made of. A host may be hostile, so every size has a bound and a mistake costs little.
import * as z from 'zod';

/** With every optional field present, so that a field which one of two types lacks tells them apart. */
type Filled<T> = T extends object ? { [Key in keyof T]-?: Filled<T[Key]> } : T;
type Same<A, B> = [A, Filled<A>, B, Filled<B>] extends [B, Filled<B>, A, Filled<A>] ? unknown : never;

/** Does not compile unless the schema gives exactly that type. */
export const schemaOf =
  <Type>() =>
  <Schema extends z.ZodType>(schema: Schema & Same<z.output<Schema>, Type>) =>
    schema as z.ZodType as z.ZodType<Type>;

export const identifier = z.string().min(1).max(512);
export const count = z.int().min(0).max(1e9);
export const milliseconds = z.number().min(0).max(1e13);

/** For text that nobody approves. A slice would keep the whole in memory, hence the copy. */
export const clipped = (most = 200) =>
  z.string().transform((text) => (text.length > most ? structuredClone(`${text.slice(0, most - 1)}…`) : text));

/** Unlike `z.array`, it gives up at once on too many items, and at the first bad one. */
export function listOf<Item>(item: z.ZodType<Item>, most: number): z.ZodType<Item[]> {
  return z.unknown().transform((input, { issues }) => {
    const items: Item[] = [];
    const isValid =
      Array.isArray(input) &&
      input.length <= most &&
      input.every((each) => {
        const { success, data } = item.safeParse(each);
        return success && items.push(data);
      });
    if (!isValid) issues.push({ code: 'custom', input });
    return items;
  });
}
