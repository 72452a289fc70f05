import type { Bindings, Scroll } from '../../control/binding.ts';
import { COMMON, MOVES } from '../../control/common-bindings.ts';
import type { Dashboard } from '../../control/dashboard.ts';

export const HELP_BINDINGS = {
  leave: { keys: ['escape'], footer: 'leave help', run: ({ router }) => router.closeOverlay() },
  ...MOVES,
  help: { keys: COMMON.help.keys, help: COMMON.help.help, run: ({ router }) => router.closeOverlay() },
  close: COMMON.close,
} satisfies Bindings<Dashboard & { scroll: Scroll }>;
