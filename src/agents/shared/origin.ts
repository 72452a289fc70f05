// Where an agent in a terminal runs, by the variables that its hook was given.

import type { Origin } from '../../state/sight/terminals.ts';
import { readPane } from '../../tmux/environment.ts';
import { processId } from './fields.ts';

export function readOrigin(variables: Record<string, string>, pid: string | number | undefined): Origin {
  const pane = readPane(variables);
  // A pane's environment names the terminal that started tmux, which need not be the one attached now.
  const terminal = pane ? {} : variables;
  return {
    kind: 'terminal',
    pid: processId.safeParse(pid).data,
    pane,
    bundleId: terminal.__CFBundleIdentifier?.match(/^\w[\w.-]*$/)?.[0],
    x11Window: terminal.WINDOWID?.match(/^[1-9]\d*$/)?.[0],
  };
}
