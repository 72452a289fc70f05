import { Writable } from 'node:stream';
import type { SessionView, Snapshot } from '../state/views/snapshot.ts';
import type { Source } from '../state/views/source.ts';
import type { Host } from './state/environment.ts';
import { createOutbox } from './state/shared.ts';
import { createPreferences } from './preferences.ts';
import { View } from './view.tsx';

const SESSION: SessionView = {
  ...{
    key: 'a',
    id: 'a',
    agent: 'Agent',
    agentId: 'agent',
    project: 'api',
    name: 'A name',
    folder: '~',
    place: 'work:1',
  },
  ...{ state: 'done', status: { object: 'Done', clock: 'ago' }, ageMs: 0, detailVersion: '1' },
  ...{
    unread: true,
    asksYou: false,
    isCurrent: false,
    figures: {},
    can: { goBack: true, preview: true },
    actions: ['prompt'],
  },
};
const SNAPSHOT: Snapshot = { sessions: [SESSION], requests: [], pages: [], phonePages: [] };

/** Draws a dashboard on nothing. Ink's first mount takes ten times as long as a later one. */
export async function warmUp(timing: Host['timing']): Promise<void> {
  const nothing = async () => undefined;
  const host: Host = {
    source: {
      read: () => SNAPSHOT,
      subscribe: () => nothing,
      fetch: (async () => ({
        status: 'ready',
        value: { kind: 'reply', text: 'A **reply**.\n\n- `one`' },
      })) as Source['fetch'],
      act: async () => ({ result: 'gone' }),
    },
    ...{
      preferences: createPreferences(),
      outbox: createOutbox(),
      hasColour: true,
      isPopup: false,
      emptyAdvice: [],
      timing,
    },
    ...{ lookAgain: nothing, verify: nothing, noteSeen: nothing, goToPane: nothing, close: nothing },
    presence: () => ({ sight: 'seen', isVisible: true, isFocused: true, isUtf8: true }),
    listTmuxKeys: async () => [],
  };
  const terminal = new Writable({ write: (_chunk, _encoding, done) => done() });
  const view = new View(host, terminal, { columns: 80, rows: 24 }, nothing);
  await view.mounted;
  await new Promise((resolve) => setImmediate(resolve));
  view.end();
}
