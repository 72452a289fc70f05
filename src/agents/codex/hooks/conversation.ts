// The hooks of one session in one process.
import { randomUUID } from 'node:crypto';
import type { HookEvent, Step } from '../../../state/sessions/events.ts';
import { findSession } from '../../../state/sessions/identity.ts';
import type { Origin } from '../../../state/sight/terminals.ts';
import type { Parsed, WatchContext } from '../../agent.ts';
import { needOfQuestions } from '../../shared/question-need.ts';
import type { Daemon } from '../daemon/daemon.ts';
import { CODEX, CODEX_IN_DAEMON, createEvent, type Subject } from '../events.ts';
import { readQuestions } from '../questions.ts';
import { QUESTION } from '../tools.ts';
import { readReviewer } from '../transcript.ts';
import {
  describeRequest,
  encodeDecision,
  folderOfPatch,
  hasRelativePaths,
  showOnly,
  UNKNOWN_FOLDER,
} from './held-hook.ts';
import { type Payload, readCall, toStep } from './payload.ts';

/** A call's async hook may come after its request. This is shorter than the guard takes to arm. */
const CALL_PATIENCE_MS = 500;
const TURN_ENDS: Step['kind'][] = ['stopped', 'failed', 'interrupted'];

export class Conversation {
  readonly #context: WatchContext;
  readonly #origin: Origin;
  readonly #daemon?: Daemon;
  /** For the patches of this turn, by fingerprint. */
  readonly #patchFolders = new Map<string, string>();
  #turnId?: string;

  /** `daemon` is given if a server runs the hooks. That may still be an editor's, which the daemon knows nothing of. */
  constructor(context: WatchContext, origin: Origin, daemon?: Daemon) {
    this.#context = context;
    this.#origin = origin;
    this.#daemon = daemon;
  }

  parse(payload: Payload, now: number): Parsed {
    const subject: Subject = {
      agent: this.#daemon ? CODEX_IN_DAEMON : CODEX,
      sessionId: payload.session_id,
      directory: payload.cwd,
      origin: this.#origin,
      model: payload.model,
      subagentId: payload.agent_id,
      promptId: payload.turn_id,
    };
    const thread = this.#daemon?.find(payload.agent_id ?? payload.session_id);
    if (payload.turn_id && thread?.endedTurnId === payload.turn_id) return {};
    const isQuestion = payload.hook_event_name === 'PreToolUse' && payload.tool_name === QUESTION;
    if (isQuestion || payload.hook_event_name === 'PermissionRequest')
      return this.#daemon?.find(payload.session_id) ? {} : this.#ask(payload, subject, now);

    const step = this.#refine(toStep(payload), payload);
    // The daemon knows better: another hook can block a Stop, and a failed request is tried again.
    if (!step || (TURN_ENDS.includes(step.kind) && thread?.isFollowed)) return {};
    return { event: createEvent(subject, step), lastReply: payload.last_assistant_message?.trim() };
  }

  #refine(step: Step | undefined, payload: Payload): Step | undefined {
    const isSameTurn = payload.turn_id === this.#turnId;
    if (!payload.agent_id) this.#turnId = payload.turn_id ?? this.#turnId;
    if (step?.kind === 'started' && this.#daemon) return { ...step, replaces: false };
    if (step?.kind === 'prompted') return { ...step, isTyped: !isSameTurn };
    if (step?.kind === 'call-started') {
      const folder = folderOfPatch(payload);
      if (folder) this.#patchFolders.set(step.call.fingerprint, folder);
      else this.#patchFolders.delete(step.call.fingerprint);
    }
    if (step && TURN_ENDS.includes(step.kind) && !payload.agent_id) this.#patchFolders.clear();
    return step;
  }

  #ask(payload: Payload, subject: Subject, now: number): Parsed {
    const call = readCall(payload);
    if (!call) return {};
    const { fingerprint, label } = call;
    const asked = { kind: 'asked', id: randomUUID(), fingerprint, need: { kind: 'permission', label } } as const;
    if (payload.tool_name === QUESTION) {
      const need = needOfQuestions(readQuestions(payload.tool_input?.questions));
      return { event: createEvent(subject, { ...asked, need }) };
    }
    // The hook also runs for what the automatic reviewer is about to decide.
    const mayRead = payload.transcript_path && this.#context.getState().settings.privacy.replies;
    const reviewer = mayRead ? readReviewer(payload.transcript_path ?? '') : undefined;
    if (reviewer && reviewer !== 'user') return {};
    if (!reviewer || this.#daemon) return { event: createEvent(subject, asked) };

    const request = describeRequest(payload, asked.id, now);
    const event = createEvent(subject, { ...asked, request });
    if (!hasRelativePaths(payload)) return { event, encodeDecision };
    const isFolderKnown = () => this.#patchFolders.get(fingerprint) === request.content.folder;
    const shown = showOnly({ ...request, id: randomUUID() }, UNKNOWN_FOLDER);
    setTimeout(
      () => isFolderKnown() || this.#renew(createEvent(subject, { ...asked, request: shown }), asked.id),
      CALL_PATIENCE_MS,
    );
    return { event, encodeDecision: (decision) => (isFolderKnown() ? encodeDecision(decision) : '') };
  }

  #renew(event: HookEvent, id: string): void {
    const session = findSession(this.#context.getState(), event);
    if (session?.waits.some(({ askedId, request }) => askedId === id && request)) this.#context.report({ event });
  }
}
