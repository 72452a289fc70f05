// tmux hooks that mean only "look again". They sit at their own index, beside the user's.
import { selfCommand } from '../../system/self.ts';
import { quoteForTmux, silentShell, type TmuxCommand } from '../call.ts';

const INDEX = 7700;

// No smaller set covers every way of arriving: a closed window fires only the first, unzooming only a layout change.
const HOOKS = [
  'session-window-changed',
  'client-session-changed',
  'window-pane-changed',
  'window-layout-changed',
  'window-linked',
  'window-unlinked',
  'session-renamed',
  'client-detached',
  'client-focus-in',
  'client-focus-out',
  'client-active',
  'pane-focus-in',
  'pane-mode-changed',
  'client-resized',
];

/** Of the hooks that this tmux has, those without our entry. A plain `set-hook -g` in a reloaded file wipes it. */
export function listMissingNudges(shown: string[]): string[] {
  return listKnown(shown).filter((hook) => !shown.some((line) => line.startsWith(`${hook}[${INDEX}]`)));
}

/** A hook set on a session hides every global one of its name. `shown` are that session's own. */
export const listHiddenNudges = (shown: string[]) => listKnown(shown);

export function setNudges(shown: string[]): TmuxCommand[] {
  const command = `run-shell -b ${quoteForTmux(silentShell(selfCommand(['nudge'])))}`;
  return listKnown(shown).map((hook) => ['set-hook', '-g', `${hook}[${INDEX}]`, command]);
}

export function unsetNudges(shown: string[]): TmuxCommand[] {
  return listKnown(shown).map((hook) => ['set-hook', '-gu', `${hook}[${INDEX}]`]);
}

/** tmux 3.2 has no client-focus hooks. */
function listKnown(shown: string[]): string[] {
  const names = new Set(shown.map((line) => line.split(/[[ ]/, 1)[0]));
  return HOOKS.filter((hook) => names.has(hook));
}
