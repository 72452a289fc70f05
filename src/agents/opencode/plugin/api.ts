// What the plugin uses of the API of OpenCode 1.18.
import type { Fields } from '../messages.ts';

type Model = { providerID: string; id: string; variant?: string };
export type Info = { id: string; parentID?: string; title?: string; directory?: string; agent?: string; model?: Model };
export type Request = { id: string; sessionID: string; tool?: { callID: string } };
export type Failure = { name?: string; data?: { statusCode?: number } };
export type Part =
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
      status(id: string): { type: string } | undefined;
      permission(id: string): Request[];
    };
  };
  client: { permission: { reply: Method }; question: { reply: Method }; session: { promptAsync: Method } };
  slots: { register(plugin: { slots: { app(): void } }): void };
  lifecycle: { onDispose(listener: () => unknown): void };
};

type Picked<Value> = { current(): Value | undefined };
/** OpenCode's own record of the agent, model and variant that a typed prompt would get. */
export type Picker = { agent: Picked<{ name: string }>; model: Picked<object> & { variant: Picked<string> } };

export type Solid = {
  createEffect(effect: () => unknown): void;
  getOwner(): { context: Record<symbol, Partial<Picker>> };
};
