// The session model and the page policy, driven by real payloads on a fake clock.
import { parsePayload } from '../../src/agents/claude/payload.ts';
import { createEntryReader } from '../../src/agents/claude/registry/entry.ts';
import { settingsSchema } from '../../src/settings/schema.ts';
import { listPages, nextPageDeadline } from '../../src/state/pages/pages.ts';
import { nextDeadline } from '../../src/state/sessions/deadlines.ts';
import { createSessionStore } from '../../src/state/sessions/store.ts';
import { keepReply } from '../../src/state/sessions/turns.ts';
import { listRows } from '../../src/state/views/rows.ts';
import { statusText, viewSessions } from '../../src/state/views/views.ts';
import { formatDuration, MINUTE } from '../../src/text/duration.ts';

const SOCKET = '/tmp/tmux-501/default';
const PANE_TTY = '/dev/ttys001';
export const paneVariables = (pane) => ({ TMUX: `${SOCKET},99,0`, TMUX_PANE: `%${pane}` });

export class Model {
  now = 1_800_000_000_000;
  /** The windows that a focused client shows. Pane n is in window n. */
  watched = [];
  panes = [0, 1, 2, 3].map((index) => ({ index, window: index }));
  usedAt;
  /** Fields of every client, and the terminal that every session's process has. */
  client = {};
  tty = PANE_TTY;
  controlsOf = () => ({});
  #readEntry = createEntryReader();

  constructor({ settings = {}, clock = () => this.now } = {}) {
    this.clock = clock;
    this.store = createSessionStore(clock);
    this.store.dispatch({
      type: 'settings',
      settings: settingsSchema.parse({ ...settings, pages: { graceSeconds: 0, ...settings.pages } }),
    });
  }

  get state() {
    return this.store.getState();
  }

  /** Session `n` is process 100 + n, in pane n. Like the service, it looks at tmux after each event. */
  hook(name, { n = 1, variables, ...fields } = {}) {
    const payload = { session_id: `s${n}`, cwd: `/code/p${n}`, hook_event_name: name, ...fields };
    return this.payload(payload, variables ?? { ...paneVariables(n), CLAUDE_PID: `${100 + n}` });
  }

  payload(payload, variables) {
    const { event, lastReply } = parsePayload(Buffer.from(JSON.stringify(payload)), variables, this.clock());
    if (event?.happening.kind === 'stopped' && typeof lastReply === 'string')
      Object.assign(event, { reply: { text: lastReply, isPending: false }, lastReply: keepReply(lastReply) });
    if (event) this.store.dispatch(event);
    this.look();
    return event;
  }

  register({ n = 1, ...fields }) {
    const base = { pid: 100 + n, sessionId: `s${n}`, cwd: `/code/p${n}`, statusUpdatedAt: this.clock() };
    for (const record of this.readEntry({ ...base, ...fields })) this.store.dispatch(record);
    this.look();
  }

  /** The records that this file of Claude's registry gives. */
  readEntry(entry) {
    return this.#readEntry(Buffer.from(JSON.stringify(entry)));
  }

  watch(...windows) {
    this.watched = windows;
    this.look();
  }

  look(changes = {}) {
    for (const { origin, tty } of this.state.sessions.values())
      if (origin.pid && !tty)
        this.store.dispatch({ type: 'process-checked', pid: origin.pid, tty: this.tty, isStopped: false });
    const panes = this.panes.map(({ index, window, ...rest }) => {
      const places = [{ sessionId: '$0', sessionName: 'work', windowIndex: window, isCurrent: false }];
      return [`%${index}`, { id: `%${index}`, tty: PANE_TTY, windowId: `@${window}`, isActive: true, places, ...rest }];
    });
    const usedAt = this.usedAt ?? this.clock();
    const clients = this.watched.map((window) => ({
      name: `c${window}`,
      windowId: `@${window}`,
      pid: 500 + window,
      isFocused: true,
      usedAt,
      ...this.client,
    }));
    const server = { at: this.clock(), pid: 99, isDefault: true, isUnsure: false, panes: new Map(panes), clients };
    this.store.dispatch({ type: 'looked', socket: SOCKET, server: { ...server, ...changes } });
  }

  /** Wakes only at the deadlines that the state names, as the service does. */
  wait(ms) {
    const end = this.now + ms;
    for (let count = 0; ; count++) {
      const due = Math.min(nextDeadline(this.state), nextPageDeadline(this.state));
      if (due > end) break;
      if (count > 100) throw new Error('a deadline does not pass');
      this.now = Math.max(this.now, due);
      this.store.dispatch({ type: 'tick' });
      this.look();
    }
    this.now = end;
  }

  get rows() {
    return listRows(this.state);
  }

  get requests() {
    return this.rows.flatMap(({ session }) => session.waits.flatMap(({ request }) => request ?? []));
  }

  get views() {
    return viewSessions(this.state, this.clock(), {
      shortenPath: String,
      listControls: (session) => Object.keys(this.controlsOf(session)),
    });
  }

  get pages() {
    return listPages(this.state, this.views);
  }

  /** Like `waiting: Wants to run: make [1]`, with the count of requests that can be answered. */
  get summary() {
    const describe = ({ key, state, status, ageMs }) => {
      const count = this.state.sessions.get(key).waits.filter(({ request }) => request).length;
      const ago = ageMs < MINUTE ? ' just now' : ` ${formatDuration(ageMs)} ago`;
      return `${state}: ${statusText(status)}${status.clock === 'ago' ? ago : ''}${count ? ` [${count}]` : ''}`;
    };
    return this.views.map(describe).join(' | ');
  }
}
