// The keys of every screen, as the help and docs/use.md list them.
import { type Bindings, nameKeys } from '../../control/binding.ts';
import { COMMON, MOVES } from '../../control/common-bindings.ts';
import type { ScreenKeys } from '../../control/dispatch.ts';

export type Section = { title: string; entries: { keys: string[]; does: string }[] };

export function listSections(screens: ScreenKeys, isUtf8: boolean): Section[] {
  const listEntries = (bindings: Bindings) =>
    Object.values(bindings).flatMap((each) => (each.help ? [{ keys: nameKeys(each, isUtf8), does: each.help }] : []));
  const common = listEntries({ ...MOVES, ...COMMON });
  const own = Object.values(screens).map(({ title, bindings }) => ({
    title,
    entries: listEntries(bindings).filter(({ does }) => !common.some((entry) => entry.does === does)),
  }));
  return [...own, { title: 'On every screen', entries: common }];
}
