// This host's end of one link.
import type { Duplex } from 'node:stream';
import type { Snapshot } from '../../state/views/source.ts';
import { now } from '../../system/clock.ts';
import { logFault } from '../../system/log.ts';
import { Budget, COSTS, costOfViews } from '../wire/budget.ts';
import { LineReader, LONGEST_LINE, parseLine } from '../wire/lines.ts';
import {
  type DeskMessage,
  type DeskState,
  deskMessageSchema,
  type FarMessage,
  PROTOCOL,
  SILENCE_MS,
} from '../wire/protocol.ts';
import { perform, type Served, TOO_LARGE } from './calls.ts';
import { Feed } from './feed.ts';

/** A burst of events goes as one message. */
const REST_MS = 25;

export class ServedLink {
  /** Undefined until the desk has accepted the link, and once that has ended. */
  desk?: DeskState;
  readonly #stream: Duplex;
  readonly #served: Served;
  readonly #onChange: () => void;
  readonly #feed: Feed;
  readonly #budget = new Budget(0.5);
  readonly #startedAt = now();
  readonly #tooLarge = new Set<string>();
  /** The causes that had sounded, here or on a desk, before this link. */
  #silent = new Set<string>();
  #causes = new Set<string>();
  #resting?: NodeJS.Timeout;

  /** `onChange` is called when `desk` has changed. */
  constructor(stream: Duplex, served: Served, onChange: () => void) {
    this.#stream = stream;
    this.#served = served;
    this.#onChange = onChange;
    this.#feed = new Feed(served.source);
    const reader = new LineReader();
    const silence = setTimeout(() => stream.destroy(), SILENCE_MS);
    const unsubscribe = served.source.subscribe(() => this.#sendNews());
    stream.on('data', (chunk) => {
      silence.refresh();
      for (const line of reader.read(chunk, () => LONGEST_LINE)) {
        const message = line && parseLine(line, deskMessageSchema);
        if (!message) return void stream.destroy();
        this.#handle(message);
      }
    });
    stream.on('drain', () => this.#sendNews());
    stream.on('error', () => {});
    stream.on('close', () => {
      clearTimeout(silence);
      unsubscribe();
      this.desk = undefined;
      onChange();
    });
    // A login script's greeting may not have ended its line.
    stream.write(`\n${JSON.stringify({ beckon: PROTOCOL, id: served.id })}\n`);
  }

  #handle(message: DeskMessage): void {
    const served = this.#served;
    if (message.type === 'ping') this.#send({ type: 'pong', at: now() - this.#startedAt });
    if (message.type === 'paged') for (const cause of message.causes) served.noteSounded(cause);
    if (message.type === 'desk') {
      const causes = this.desk ? undefined : served.source.read().pages.map(({ cause }) => cause);
      if (causes) this.#silent = new Set(causes.filter(served.hasSounded));
      this.desk = message;
      this.#onChange();
      this.#sendNews();
    }
    if (message.type === 'call') {
      const noteTooLarge = (requestId: string) => {
        this.#tooLarge.add(requestId);
        this.#sendNews();
      };
      perform(served, message.call, now() - this.#startedAt - message.sentAt, noteTooLarge).then(
        (value) => this.#send({ type: 'result', id: message.id, value }),
        (error) => {
          logFault('a call over a link', error);
          this.#stream.destroy();
        },
      );
    }
  }

  /** Nothing piles up behind a slow desk: it gets the latest views once it reads again. */
  #sendNews(): void {
    if (!this.desk || this.#resting || this.#stream.writableNeedDrain) return;
    const { source, takesAnswers } = this.#served;
    const snapshot = source.read();
    const news = this.#feed.findNews(this.#adapt(snapshot), takesAnswers());
    if (!news) return;
    const newPages = news.pages.filter(({ cause }) => !this.#causes.has(cause)).length;
    this.#causes = new Set(news.pages.map(({ cause }) => cause));
    const bytes = this.#send({ type: 'views', at: Math.max(0, source.readAt - this.#startedAt), ...news });
    const debtMs = this.#budget.spend(bytes + COSTS.message + costOfViews(snapshot.sessions.length, newPages));
    this.#resting = setTimeout(() => {
      this.#resting = undefined;
      this.#sendNews();
    }, REST_MS + debtMs);
  }

  #adapt(snapshot: Snapshot): Snapshot {
    const { sessions, requests, pages } = snapshot;
    return {
      ...snapshot,
      sessions: sessions.map((each) =>
        each.isCurrent ? { ...each, isCurrent: this.#served.isInSight(each.key) } : each,
      ),
      requests: requests.map((each) => (this.#tooLarge.has(each.id) ? { ...each, showOnly: TOO_LARGE } : each)),
      pages: pages.map((page) => (this.#silent.has(page.cause) ? { ...page, hasSound: false } : page)),
    };
  }

  #send(message: FarMessage): number {
    const line = `${JSON.stringify(message)}\n`;
    this.#stream.write(line);
    return line.length;
  }
}
