// Does what a desk asks of this host.
import type { RequestBody } from '../../state/views/source.ts';
import type { NearSource } from '../near-source.ts';
import { bodySchema } from '../wire/bodies.ts';
import { isTooIntricate, LONGEST_BODY } from '../wire/lines.ts';
import { type Call, LATEST_MS, RESULTS, type Result } from '../wire/protocol.ts';

const CAUSE = 'This is too large to show over a link.';
export const TOO_LARGE = `${CAUSE} Answer it in its own window.`;

/** What the service lends to a link. */
export type Served = {
  id: string;
  /** Never the sessions of this host's own links. */
  source: NearSource;
  takesAnswers(): boolean;
  /** Whether anyone may be looking at this session's pane. */
  isInSight(sessionKey: string): boolean;
  hasSounded(cause: string): boolean;
  noteSounded(cause: string): void;
  markTerminals(sessionKey: string, mark: string): Promise<number>;
  goBack(sessionKey: string, terminal: number | undefined): Promise<string | undefined>;
};

/** `ageMs` is how long ago the call was sent. A request that cannot be shown is passed to `onTooLarge`. */
export async function perform(
  served: Served,
  call: Call,
  ageMs: number,
  onTooLarge: (requestId: string) => void,
): Promise<Result<Call['name']>> {
  const { source } = served;
  // ssh delivers what sat in a stalled link, even after the desk has given up. No honest call comes from the future.
  const isLate = Math.abs(ageMs) > LATEST_MS;
  switch (call.name) {
    case 'detail':
      return RESULTS.detail.parse((await source.detail(call.sessionKey)) ?? null);
    case 'preview':
      return RESULTS.preview.parse(await source.preview(call.sessionKey));
    case 'request': {
      const body = await source.request(call.requestId);
      if (!body || fitsLink(body)) return body ?? null;
      onTooLarge(call.requestId);
      return { tool: 'Request', folder: '', notes: [], fields: [], effect: { kind: 'fields' }, noAllow: CAUSE };
    }
    case 'act':
      if (call.action.kind === 'answer' && (isLate || !served.takesAnswers())) return 'unknown';
      return source.act(call.action);
    case 'prompt':
      if (!served.takesAnswers()) return 'Its host takes no prompts over a link.';
      if (isLate) return 'It reached its host too late, and was dropped.';
      return (await source.prompt(call.sessionKey, call.text)) ?? null;
    case 'mark':
      return served.markTerminals(call.sessionKey, call.mark);
    case 'back':
      return isLate ? 'Its host answered too late.' : ((await served.goBack(call.sessionKey, call.terminal)) ?? null);
  }
}

function fitsLink(body: RequestBody): boolean {
  const line = JSON.stringify({ type: 'result', id: Number.MAX_SAFE_INTEGER, value: body });
  return Buffer.byteLength(line) <= LONGEST_BODY && !isTooIntricate(line) && bodySchema.safeParse(body).success;
}
