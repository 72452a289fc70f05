// Reads Gemini CLI's hooks, and finds out what they leave unsaid.
import { mentionsHook } from '../../hooks/installed.ts';
import { parseJson } from '../../hooks/json.ts';
import type { HookEvent } from '../../state/sessions/events.ts';
import { findSession } from '../../state/sessions/identity.ts';
import type { Need, State } from '../../state/sessions/model.ts';
import { locate } from '../../state/sight/location.ts';
import type { Parsed, WatchContext, Watcher } from '../agent.ts';
import { readOrigin } from '../shared/origin.ts';
import { eventOf, GEMINI } from './events.ts';
import { geminiSettingsPath } from './folder.ts';
import { isHeadless } from './headless.ts';
import { payloadSchema, stepOf } from './payload.ts';
import { describeQuestions } from './questions.ts';
import { Titles } from './titles.ts';
import { endsInApiError } from './transcript.ts';

export class GeminiWatcher implements Watcher {
  readonly #context: WatchContext;
  readonly #titles: Titles;
  /** By the session's id, from a call of `ask_user` until its dialog. */
  readonly #questions = new Map<string, Need>();
  /** The sessions whose pane tmux has listed. */
  readonly #placed = new Set<string>();

  constructor(context: WatchContext) {
    this.#context = context;
    this.#titles = new Titles(context);
  }

  parse(bytes: Buffer, variables: Record<string, string>, now: number): Parsed {
    if (variables.AGENT !== GEMINI.id && !variables.GEMINI_PROJECT_DIR) return {};
    const json = parseJson(bytes);
    if (json.problem !== undefined) return { problem: json.problem };
    const { data: payload } = payloadSchema.safeParse(json.value);
    if (!payload) return {};
    const { session_id: id, cwd: folder, transcript_path: transcript } = payload;
    const origin = readOrigin(variables, variables.PARENT_PID);
    const step = stepOf(payload, { folder, now, hasPane: Boolean(origin.pane), question: this.#questions.get(id) });
    if (!step) return {};

    if (step.kind === 'call-started' && payload.tool_name === 'ask_user')
      this.#questions.set(id, describeQuestions(payload.tool_input?.questions));
    else if (step.kind === 'asked' && step.need.kind === 'question') this.#questions.delete(id);
    const event = eventOf({ id, directory: folder, origin }, step);
    if (step.kind === 'started' || step.kind === 'prompted') void this.#meet(event);
    if (transcript && payload.hook_event_name === 'AfterAgent') void this.#lookForError(event, transcript);
    return { event, lastReply: payload.prompt_response?.trim() };
  }

  follow(state: State): void {
    this.#titles.follow(state);
    this.#endOrphans(state);
    for (const id of this.#questions.keys())
      if (![...state.sessions.values()].some((session) => session.id === id && session.turn.phase === 'working'))
        this.#questions.delete(id);
  }

  tend(): void {}

  seemsInstalled(): boolean {
    return mentionsHook(geminiSettingsPath());
  }

  close(): void {
    this.#titles.close();
  }

  /** Once it has shown a dialog, Gemini CLI 0.61 can outlive its pane, and then runs no SessionEnd. */
  #endOrphans(state: State): void {
    for (const key of this.#placed) if (!state.sessions.has(key)) this.#placed.delete(key);
    for (const session of state.sessions.values()) {
      if (session.agent.id !== GEMINI.id) continue;
      const pane = locate(state, session)?.pane;
      // Not one whose terminal merely inherited the name of a pane.
      if (pane && pane.tty === session.tty) this.#placed.add(session.key);
      else if (!pane && this.#placed.delete(session.key))
        this.#context.report({ event: eventOf(session, { kind: 'ended' }) });
    }
  }

  async #meet(event: HookEvent): Promise<void> {
    const { pid } = event.origin;
    if (!pid || findSession(this.#context.getState(), event)) return;
    // `/resume` runs no hook: the next prompt just comes with another id.
    const start: HookEvent = { ...event, step: { kind: 'started', replaces: true } };
    this.#context.report({ event: start });
    if ((await isHeadless(pid)) && findSession(this.#context.getState(), event))
      this.#context.report({ event: { ...start, origin: { kind: 'headless', pid } } });
  }

  async #lookForError(event: HookEvent, transcript: string): Promise<void> {
    const findStart = () => {
      const turn = findSession(this.#context.getState(), event)?.turn;
      return turn && 'startedAt' in turn ? turn.startedAt : undefined;
    };
    const startedAt = findStart();
    if (!startedAt || !this.#context.getState().settings.privacy.replies) return;
    if ((await endsInApiError(transcript, startedAt)) && findStart() === startedAt)
      this.#context.report({ event: { ...event, step: { kind: 'failed', reason: 'API error' } } });
  }
}
