// Reads Gemini CLI's hooks, and finds out what they leave unsaid.
import { mentionsHook } from '../../hooks/installed.ts';
import type { AgentEvent, Need } from '../../state/sessions/vocabulary.ts';
import type { Agent, Parsed, WatchContext, Watcher } from '../agent.ts';
import { eventAbout, readOrigin } from '../shared/events.ts';
import { needOfQuestions, skimQuestions } from '../shared/questions.ts';
import { readJson } from '../shared/schemas.ts';
import { geminiSettingsPath } from './folder.ts';
import { isHeadless } from './headless.ts';
import { GEMINI } from './identity.ts';
import { payloadSchema, toHappening } from './payload.ts';
import { watchTitles } from './titles.ts';
import { endsInApiError } from './transcript.ts';

export const agent: Agent = {
  ...GEMINI,
  product: 'Gemini CLI',
  watch,
  loadSetup: async () => (await import('./setup/setup.ts')).setup,
};

function watch(context: WatchContext): Watcher {
  const titles = watchTitles(context);
  /** What each session asks, by its id, from a call of `ask_user` until its dialog. */
  const questions = new Map<string, Need>();
  /** The keys of the sessions that were seen to run in a pane. */
  const placed = new Set<string>();

  function parse(bytes: Buffer, variables: Record<string, string>, now: number): Parsed {
    if (variables.AGENT !== GEMINI.id && !variables.GEMINI_PROJECT_DIR) return {};
    const { data: payload, problem } = readJson(bytes, payloadSchema);
    if (!payload) return { problem };
    const { session_id: id, cwd: folder, transcript_path: transcript } = payload;
    const origin = readOrigin(variables, variables.PARENT_PID);
    const happening = toHappening(payload, { folder, now, hasPane: Boolean(origin.pane), question: questions.get(id) });
    if (!happening) return {};

    if (happening.kind === 'call-started' && payload.tool_name === 'ask_user')
      questions.set(id, needOfQuestions(skimQuestions(payload.tool_input?.questions)));
    else if (happening.kind === 'asked' && happening.need.kind === 'question') questions.delete(id);
    const event: AgentEvent = { type: 'agent', agent: GEMINI, sessionId: id, directory: folder, origin, happening };
    if (happening.kind === 'started' || happening.kind === 'prompted') void listIfNew(context, event);
    if (transcript && payload.hook_event_name === 'AfterAgent') void lookForError(context, event, transcript);
    return { event, lastReply: payload.prompt_response?.trim() };
  }

  function follow(): void {
    titles.follow();
    const sessions = context.listSessions();
    for (const id of questions.keys())
      if (!context.listSessions(id).some(({ turn }) => turn.phase === 'working')) questions.delete(id);
    for (const key of placed) if (!sessions.some((session) => session.key === key)) placed.delete(key);
    for (const session of sessions) {
      if (session.paneState === 'own') placed.add(session.key);
      // Once it has shown a dialog, Gemini CLI 0.61 can outlive its pane, and then runs no SessionEnd.
      if (session.paneState === 'unlisted' && placed.delete(session.key))
        context.report(eventAbout(session, { kind: 'ended' }));
    }
  }

  const seemsInstalled = () => mentionsHook(geminiSettingsPath());
  return { parse, follow, seemsInstalled, controlsOf: () => ({}), close: titles.close };
}

async function listIfNew(context: WatchContext, event: AgentEvent): Promise<void> {
  const { pid } = event.origin;
  if (!pid || context.findSession(event)) return;
  // `/resume` runs no hook: the next prompt just comes with another id.
  const start: AgentEvent = { ...event, happening: { kind: 'started', replaces: true } };
  context.report(start);
  if ((await isHeadless(pid)) && context.findSession(event))
    context.report({ ...start, origin: { kind: 'headless', pid } });
}

async function lookForError(context: WatchContext, event: AgentEvent, transcript: string): Promise<void> {
  const findStart = () => context.findSession(event)?.turn.startedAt;
  const startedAt = findStart();
  if (!startedAt || !context.mayReadTranscripts()) return;
  if ((await endsInApiError(transcript, startedAt)) && findStart() === startedAt)
    context.report({ ...event, happening: { kind: 'failed', reason: 'API error' } });
}
