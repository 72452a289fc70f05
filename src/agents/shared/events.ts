// Parts of the events that every agent makes.
import type { AgentEvent, Happening, Origin } from '../../state/sessions/vocabulary.ts';
import { readPane } from '../../tmux/environment.ts';
import type { SessionRef } from '../agent.ts';
import { processId } from './schemas.ts';

export function eventAbout({ agent, id, directory, origin }: SessionRef, happening: Happening): AgentEvent {
  return { type: 'agent', agent, sessionId: id, directory, origin, happening };
}

/** Where an agent in a terminal runs, by the variables that its hook was given. */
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
