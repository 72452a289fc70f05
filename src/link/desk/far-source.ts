// What a dashboard fetches from a far host, and does there.
import { type Action, LONGEST_PROMPT, type Outcome, type RequestBody } from '../../state/views/source.ts';
import { LATEST_MS } from '../wire/protocol.ts';
import type { Link } from './link.ts';

/** Enough for the largest request at about 2 Mbit/s. */
const REQUEST_PATIENCE_MS = 60_000;

/** `key` is a session's key or a request's id, as its host knows it. */
export type Far = { link: Link; key: string };

export async function fetchDetail({ link, key }: Far) {
  return (await link.call({ name: 'detail', sessionKey: key })) ?? undefined;
}

export async function fetchRequest({ link, key }: Far): Promise<RequestBody | undefined> {
  const body = await link.call({ name: 'request', requestId: key }, REQUEST_PATIENCE_MS);
  if (body !== undefined) return body ?? undefined;
  const noAllow = `It did not arrive from ${link.name}: the link is too slow, or was lost.`;
  return { tool: 'Request', folder: '', notes: [], fields: [], effect: { kind: 'fields' }, noAllow };
}

export async function fetchPreview({ link, key }: Far): Promise<string> {
  return (await link.call({ name: 'preview', sessionKey: key })) ?? '';
}

/** Once the wait is over, an answer that is still on its way is void. */
export async function act({ link, key }: Far, action: Action): Promise<Outcome> {
  if (link.state !== 'linked') return 'gone';
  const named = action.kind === 'answer' ? { ...action, requestId: key } : { ...action, sessionKey: key };
  return (await link.call({ name: 'act', action: named }, LATEST_MS + 1000)) ?? 'unknown';
}

export async function sendPrompt({ link, key }: Far, text: string): Promise<string | undefined> {
  if (text.length > LONGEST_PROMPT) return `It is longer than ${LONGEST_PROMPT} characters.`;
  if (link.state !== 'linked') return `The link to ${link.name} is lost.`;
  const problem = await link.call({ name: 'prompt', sessionKey: key, text });
  return problem === undefined
    ? `The link to ${link.name} was lost, so it may or may not arrive.`
    : (problem ?? undefined);
}
