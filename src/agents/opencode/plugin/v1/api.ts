// What the plugin uses of the API of OpenCode 1.18.
import type { Fields } from '../../messages.ts';
import type { Info } from '../session.ts';

export type Request = { id: string; sessionID: string; tool?: { callID: string } };
export type SessionError = { name?: string; data?: { statusCode?: number } };
export type Status = { type: 'idle' | 'busy' } | { type: 'retry'; message: string; next: number; action?: object };
/** The message in which the model sums up the conversation has `summary: true`. */
export type Message = { role: string; summary?: unknown; finish?: string; time?: { completed?: number } };
export type Part =
  | { type: 'step-start' }
  | { type: 'text'; text: string; time?: { end?: number } }
  | { type: 'tool'; tool: string; callID: string; state: { status: string; input: Fields } };

type Method = (fields: Fields) => Promise<{ error?: unknown }>;

export type Api = {
  route: { current: { name: string; params?: { sessionID?: string } } };
  event: { on<Data>(type: string, listener: (event: { properties: Data }) => unknown): void };
  state: {
    path: { directory?: string };
    session: {
      get(id: string): Info | undefined;
      status(id: string): Status | undefined;
      permission(id: string): Request[];
      messages(id: string): Message[];
    };
  };
  client: { permission: { reply: Method }; question: { reply: Method }; session: { promptAsync: Method } };
  slots: { register(plugin: { slots: { app(): void } }): void };
  lifecycle: { onDispose(listener: () => unknown): void };
};

type Picked<Value> = { current(): Value | undefined };
/** OpenCode's own record of the agent, model and variant that a typed prompt would get. */
export type Picker = { agent: Picked<{ name: string }>; model: Picked<object> & { variant: Picked<string> } };
