// Sends pages to a phone. If the server is down or slow, that is logged and the page is tried again.
import type { Settings } from '../settings/schema.ts';
import { codeOf, messageOf } from '../system/errors.ts';
import { log } from '../system/log.ts';
import type { Courier } from './reconciler.ts';

type Ntfy = NonNullable<Settings['ntfy']>;

const TIMEOUT_MS = 5000;

export function createNtfyCourier(settings: () => Ntfy | undefined): Courier {
  /** A page is cleared where it was posted, even if the settings have changed since. */
  const postedWith = new Map<string, Ntfy>();
  let lastFailure: string | undefined;

  /** The same failure several times in a row is logged once. */
  async function succeeds(call: Promise<void>): Promise<boolean> {
    const failure = await call.then(() => undefined, messageOf);
    if (failure && failure !== lastFailure) log(`ntfy: ${failure}`);
    lastFailure = failure;
    return !failure;
  }

  return {
    async post({ key, title, subtitle, body }) {
      const ntfy = settings();
      if (!ntfy) return { receipts: [], wasDelivered: false };
      postedWith.set(key, ntfy);
      // As JSON, so that no outside text goes into a header.
      const message = { topic: ntfy.topic, sequence_id: key, title, message: `${subtitle}: ${body}`, priority: 4 };
      const wasDelivered = await succeeds(request(ntfy, 'POST', '', message));
      return { receipts: [{ key, backend: 'ntfy' }], wasDelivered };
    },

    async remove({ key }) {
      const ntfy = postedWith.get(key) ?? settings();
      if (ntfy && !(await succeeds(clearMessage(ntfy, key)))) return false;
      postedWith.delete(key);
      return true;
    },
  };
}

/** Clearing an unknown id is no error, so this also tests the address and the token without paging anyone. */
export function clearMessage(ntfy: Ntfy, key: string): Promise<void> {
  return request(ntfy, 'PUT', `${ntfy.topic}/${key}/clear`);
}

async function request({ url, token }: Ntfy, method: string, path: string, body?: object): Promise<void> {
  const response = await fetch(`${url.replace(/\/+$/, '')}/${path}`, {
    method,
    body: body && JSON.stringify(body),
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: Error) => {
    if (error.name === 'TimeoutError') throw new Error(`the server did not answer within ${TIMEOUT_MS / 1000} s`);
    throw new Error(`the server cannot be reached (${codeOf(error.cause) ?? error.name})`);
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`the server answered HTTP ${response.status}`);
}
