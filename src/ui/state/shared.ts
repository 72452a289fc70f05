// The prompts that are on their way, or did not arrive. All dashboards share them, since a popup closes long before a
// busy agent takes one.
import { createStore, type StoreApi } from 'zustand/vanilla';
import type { SessionView } from '../../state/views/snapshot.ts';

export type Prompt = { session: SessionView; text: string } & (
  | { state: 'queued' | 'sent' }
  | { state: 'failed'; reason: string }
);

export type Outbox = StoreApi<{ prompts: Prompt[] }>;

const SENT_SHOWN_MS = 5000;

export const createOutbox = (): Outbox => createStore(() => ({ prompts: [] }));

/** `deliver` resolves to why it did not arrive, if so. */
export async function sendPrompt(
  outbox: Outbox,
  session: SessionView,
  text: string,
  deliver: () => Promise<string | undefined>,
): Promise<void> {
  const queued: Prompt = { session, text, state: 'queued' };
  outbox.setState(({ prompts }) => ({ prompts: [...prompts, queued] }));
  const reason = await deliver();
  const ended: Prompt =
    reason === undefined ? { session, text, state: 'sent' } : { session, text, state: 'failed', reason };
  outbox.setState(({ prompts }) => ({ prompts: prompts.map((prompt) => (prompt === queued ? ended : prompt)) }));
  if (ended.state === 'sent') setTimeout(() => discardPrompt(outbox, ended), SENT_SHOWN_MS);
}

export function discardPrompt(outbox: Outbox, prompt: Prompt): void {
  outbox.setState(({ prompts }) => ({ prompts: prompts.filter((other) => other !== prompt) }));
}
