// What the plugin uses of the API of OpenCode 2.2. The whole of it is in the npm package `@opencode/plugin`.
import type { Fields } from '../../messages.ts';
import type { Model } from '../session.ts';

/** An MCP server's form belongs to a folder. It has this in place of a session's id. */
export const NO_SESSION = 'global';

type Location = { directory: string };
type Source = { messageID: string; id: string };

export type SessionInfo = {
  id: string;
  parentID?: string;
  title?: string;
  location: Location;
  agent?: string;
  model?: Model;
  /** The user has undone some messages, and can still redo them. */
  revert?: object;
};
export type SessionError = { type: string; message: string; status?: number; retryAfterMs?: number };
export type Permission = { id: string; sessionID: string; source?: Source };
export type Form = { id: string; sessionID: string; metadata?: { tool?: Source } };

type Content = { id: string; name: string; text?: string; type: string; state?: { status: string; input: Fields } };
/** The model's messages have `content`. One with an `outcome` marks the end of a turn. */
export type Message = {
  time: { created: number };
  content?: Content[];
  retry?: { at: number; error: SessionError };
  outcome?: 'succeeded' | 'failed' | 'interrupted';
  error?: SessionError;
};

type DataByType = {
  'session.created': Omit<SessionInfo, 'id'> & { sessionID: string };
  'session.renamed': { title: string };
  'session.moved': { location: Location };
  'session.model.selected': { model: Model };
  'session.deleted': unknown;
  'session.inbox.enqueued': { item: { type: string } };
  'session.execution.started': unknown;
  'session.execution.succeeded': unknown;
  'session.execution.failed': { error: SessionError };
  'session.execution.interrupted': { reason: string };
  'session.retry.scheduled': { at: number; error: SessionError };
  'session.step.first-token': unknown;
  'session.step.ended': unknown;
  'session.compaction.started': unknown;
  'session.compaction.ended': unknown;
  'session.compaction.failed': { reason: string; error: SessionError };
  'session.text.ended': { text: string };
  'session.tool.input.started': { id: string; name: string };
  'session.tool.called': { id: string; input: Fields };
  'session.tool.success': { id: string };
  'session.tool.failed': { id: string };
  'permission.asked': Permission;
  'permission.replied': { requestID: string };
  'form.created': { form: Form };
  'form.replied': { id: string };
  'form.cancelled': { id: string };
  'shell.created': { info: { id: string; metadata: { sessionID?: string } } };
  'shell.exited': { id: string };
  'shell.deleted': { id: string };
};

export type EventType = keyof DataByType;
export type Event<Type extends EventType> = { location?: Location; data: DataByType[Type] & { sessionID?: string } };

/** It rejects if OpenCode refuses. */
type Method = (fields: Fields) => Promise<unknown>;

export type Context = {
  location?: Location;
  client: {
    permission: { reply: Method };
    session: { prompt: Method; switchAgent: Method; switchModel: Method; revert: { commit: Method } };
  };
  data: {
    on<Type extends EventType>(type: Type, listener: (event: Event<Type>) => unknown): () => void;
    session: {
      get(id: string): SessionInfo | undefined;
      family(id: string): string[];
      status(id: string): 'idle' | 'running';
      message: { list(id: string): Message[] };
      /** A list is undefined until it has been fetched. */
      permission: { list(id: string): Permission[] | undefined };
      form: {
        list(id: string, location?: Location): Form[] | undefined;
        reply(fields: Fields, location?: Location): Promise<void>;
      };
    };
  };
  ui: {
    router: { current(): { type: string; sessionID?: string } };
    model: { current(): { providerID: string; modelID: string; variant?: string } | undefined };
    slot(claim: { append: 'app'; render(): void }): void;
  };
};

/** OpenCode's own record of the agent that a typed prompt would get, and of whether it allows requests by itself. */
export type Picker = { agent: { current(): { id: string } | undefined }; permission?: { mode: string } };
