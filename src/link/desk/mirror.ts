// The desk's copy of one host's views. Every key has the host's name put before it, so no host can speak for another.

import { ACTIONS, type ActionName, isHarmless } from '../../state/views/actions.ts';
import type { Page, RequestView, SessionView } from '../../state/views/snapshot.ts';
import { safeText } from '../../text/safe/markers.ts';
import { maskSecrets } from '../../text/secrets/mask.ts';
import type { Views } from '../wire/protocol.ts';

/** A view whose ages count to `at`, on the desk's clock. */
export type Dated = { view: SessionView; at: number };
export type Arrival = { view: RequestView; at: number };

/** A session of a lost host offers nothing. */
const LOST: Partial<SessionView> = {
  isLost: true,
  isCurrent: false,
  detailVersion: undefined,
  can: { goBack: false, preview: false },
  actions: [],
  advice: undefined,
};

export const prefixOf = (host: string) => `@${host}/`;

export class Mirror {
  sessions: Dated[] = [];
  requests: Arrival[] = [];
  pages: Page[] = [];
  takesAnswers = false;
  readonly #host: string;
  readonly #prefix: string;
  readonly #sent = new Map<string, { session: SessionView; at: number }>();

  constructor(host: string) {
    this.#host = host;
    this.#prefix = prefixOf(host);
  }

  apply({ sessions, gone, requests, pages, takesAnswers }: Views, at: number): void {
    this.takesAnswers = takesAnswers;
    for (const key of gone) this.#sent.delete(key);
    for (const session of sessions) this.#sent.set(session.key, { session, at });
    this.sessions = [...this.#sent.values()].map(({ session, at }) => ({ view: this.#adoptSession(session), at }));

    const arrivals = new Map(this.requests.map(({ view, at }) => [view.id, at]));
    const known = new Map(requests.filter((each) => this.#sent.has(each.sessionKey)).map((each) => [each.id, each]));
    this.requests = [...known.values()].map(({ ageMs, ...request }) => {
      const id = this.#prefix + request.id;
      const sessionKey = this.#prefix + request.sessionKey;
      const showOnly = request.showOnly ?? (takesAnswers ? undefined : this.#explainConsent('answer'));
      return { view: { ...request, id, sessionKey, showOnly }, at: arrivals.get(id) ?? at - ageMs };
    });
    this.pages = pages.filter(({ sessionId }) => this.#sent.has(sessionId)).map((page) => this.#adoptPage(page));
  }

  /** The rows stay until a new link tells otherwise. */
  lose(): void {
    this.#sent.clear();
    this.sessions = this.sessions.map(({ view, at }) => ({ view: { ...view, ...LOST }, at }));
    this.requests = [];
    this.pages = [];
  }

  /** The host refuses an action without consent in any case. Here it is left out, with advice in its place. */
  #adoptSession(session: SessionView): SessionView {
    const refused = session.actions.filter((name) => !this.takesAnswers && !isHarmless(name));
    const advice = [
      ...Object.entries(session.advice ?? {}).map(([topic, text]) => [topic, text && `On ${this.#host}: ${text}`]),
      ...refused.map((name) => [name, this.#explainConsent(name)]),
    ];
    return {
      ...session,
      key: this.#prefix + session.key,
      host: this.#host,
      actions: session.actions.filter((name) => !refused.includes(name)),
      advice: Object.fromEntries(advice),
    };
  }

  #adoptPage(page: Page): Page {
    return {
      ...page,
      key: `${this.#host}:${page.key}`,
      cause: this.#prefix + page.cause,
      sessionId: this.#prefix + page.sessionId,
      title: makeSafe(page.title),
      subtitle: `${this.#host} · ${makeSafe(page.subtitle)}`,
      body: makeSafe(page.body),
    };
  }

  #explainConsent(name: ActionName): string {
    return `To ${ACTIONS[name].verb} from here, set link.answers to true on ${this.#host}.`;
  }
}

/**
 * The desk posts the page, so it does not rely on the host to have masked it. An honest host's text has isolates around
 * right-to-left phrases, which would now be named.
 */
const makeSafe = (text: string) => safeText(maskSecrets(text.replace(/[\u2068\u2069]/g, '')));
