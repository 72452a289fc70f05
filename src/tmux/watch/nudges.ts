// Nudges are tmux hooks that ask the service to look again. They have their own index, so the user's hooks stay.
import { selfCommand } from '../../system/self.ts';
import { quoteForTmux, silentShell, type TmuxCommand } from '../call.ts';

const INDEX = 7700;

// All are needed. For example, closing a window fires only the first, and unzooming only a layout change.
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

/** `shown` is the output of `show-hooks`. A plain `set-hook -g` in a reloaded file removes beckon's entry. */
export function listMissingNudges(shown: string[]): string[] {
  return listKnown(shown).filter((hook) => !shown.some((line) => line.startsWith(`${hook}[${INDEX}]`)));
}

/** A hook set on a tmux session hides the global hooks of that name. `shown` lists that session's hooks. */
export const listHiddenNudges = (shown: string[]) => listKnown(shown);

export function setNudges(shown: string[]): TmuxCommand[] {
  const command = `run-shell -b ${quoteForTmux(silentShell(selfCommand(['nudge'])))}`;
  return listKnown(shown).map((hook) => ['set-hook', '-g', `${hook}[${INDEX}]`, command]);
}

export function unsetNudges(shown: string[]): TmuxCommand[] {
  return listKnown(shown).map((hook) => ['set-hook', '-gu', `${hook}[${INDEX}]`]);
}

/** Keeps the hooks that this tmux has. For example, 3.2 has no client-focus hooks. */
function listKnown(shown: string[]): string[] {
  const names = new Set(shown.map((line) => line.split(/[[ ]/, 1)[0]));
  return HOOKS.filter((hook) => names.has(hook));
}
