import { defaultSettings } from '../settings/schema.ts';
import { applyLook, noteAttention } from './attention.ts';
import { advance } from './deadlines.ts';
import type { Event } from './events.ts';
import { applyHookEvent, applyRegistryEvent, withSession } from './identity.ts';
import type { Session, State } from './model.ts';
import { finishSummary, toggleRead } from './turns.ts';
import { answerRequest, noteSuspension, releaseRequest } from './waits.ts';

export const initialState: State = {
  sessions: new Map(),
  ended: new Map(),
  servers: new Map(),
  settings: defaultSettings,
  hasFocusedView: false,
  shownRequestIds: [],
  now: 0,
};

/** The session model: the next state, given an event and the time. It does no IO and reads no clock. */
export function update(state: State, event: Event, now: number): State {
  return advance(apply({ ...state, now }, event, now));
}

function apply(state: State, event: Event, now: number): State {
  switch (event.type) {
    case 'hook':
      return applyHookEvent(state, event);
    case 'registry':
      return applyRegistryEvent(state, event);
    case 'answered':
      return changeAll(state, (session) => answerRequest(session, event.requestId, event.decision, now));
    case 'released':
      return changeAll(state, (session) => releaseRequest(session, event.requestId, event.cause, now));
    case 'summarised':
      return changeOne(state, event.sessionKey, (session) => finishSummary(session, event.reply, event.text));
    case 'read-toggled':
      return changeOne(state, event.sessionKey, toggleRead);
    case 'placed':
      return changeOne(state, event.sessionKey, (session) => ({
        ...session,
        origin: { ...session.origin, pane: event.pane },
      }));
    case 'process-checked': {
      const check = (session: Session) =>
        noteSuspension({ ...session, tty: event.tty === undefined ? session.tty : event.tty }, event.isStopped, now);
      return noteAttention(
        changeAll(state, (session) => (session.origin.pid === event.pid ? check(session) : session)),
      );
    }
    case 'process-ended':
      return {
        ...state,
        sessions: new Map([...state.sessions].filter(([, session]) => session.origin.pid !== event.pid)),
      };
    case 'looked':
      return applyLook(state, event.socket, event.server);
    case 'views':
      return noteAttention({ ...state, hasFocusedView: event.hasFocusedView, shownRequestIds: event.shownRequestIds });
    case 'settings':
      return { ...state, settings: event.settings ?? state.settings, settingsProblem: event.problem };
    case 'quiet':
      return { ...state, quietUntil: event.until };
    case 'woke':
      // Time asleep is not silence: the sessions slept too.
      return changeAll(state, (session) => ({ ...session, heardAt: Math.min(now, session.heardAt + event.sleptMs) }));
    case 'tick':
      return state;
  }
}

function changeOne(state: State, key: string, change: (session: Session) => Session): State {
  const session = state.sessions.get(key);
  return session ? withSession(state, change(session)) : state;
}

function changeAll(state: State, change: (session: Session) => Session): State {
  return { ...state, sessions: new Map([...state.sessions].map(([key, session]) => [key, change(session)])) };
}
