// A request with its effect worked out: which words of a command are programs, and what becomes of each file.
import { createHash } from 'node:crypto';
import type { FilesAsAsked } from '../effects/files/draft.ts';
import type { Findings, Job } from '../effects/files/job.ts';
import { findPrograms } from '../effects/shell/programs.ts';
import type { State } from '../state/sessions/model.ts';
import type { Request } from '../state/sessions/vocabulary.ts';
import type { Field, RequestBody } from '../state/views/request-body.ts';
import { abbreviateHome } from '../system/paths.ts';
import type { Helpers } from './helpers.ts';

/** For all the requests that wait. One with no snapshot has no Allow once its file has been saved. */
const MOST_SNAPSHOT_BYTES = 16 * 1024 * 1024;

/** One character past Latin-1 doubles what a text takes in memory, and it is copied to the helper and back. */
const MOST_WIDE_CHARACTERS = 8_000_000;
const TOO_WIDE = 'Its text is too long to compare.';

/** Paths inside `sessionFolder` are shown from there. */
export type Waiting = { request: Request; sessionFolder: string };

export class RequestBodies {
  readonly #helpers: Pick<Helpers, 'work' | 'keepReady'>;
  /** For each request whose agent goes by its files as they were when it asked. */
  readonly #snapshots = new Map<Request, FilesAsAsked | undefined>();
  /** Several dashboards may ask for one request at once. */
  readonly #underWay = new Map<Request, Promise<RequestBody>>();
  #snapshotting = Promise.resolve();

  constructor(helpers: Pick<Helpers, 'work' | 'keepReady'>) {
    this.#helpers = helpers;
  }

  /** Call this after each batch of changes to the state. */
  follow(state: State): void {
    const waiting = listWaiting(state).filter(({ request }) => needsDisk(request));
    this.#helpers.keepReady(waiting.length > 0);
    for (const known of this.#snapshots.keys())
      if (!waiting.some(({ request }) => request === known)) this.#snapshots.delete(known);
    for (const each of waiting) {
      if (each.request.content.readAt === undefined || this.#snapshots.has(each.request)) continue;
      this.#snapshots.set(each.request, undefined);
      // One at a time, so that a hung mount leaves helpers for what the user is waiting to see.
      this.#snapshotting = this.#snapshotting.then(() => this.#takeSnapshot(each));
    }
  }

  read(waiting: Waiting): Promise<RequestBody> {
    const { request } = waiting;
    const body =
      this.#underWay.get(request) ??
      this.#work(waiting, 'body')
        .then((findings) => toBody(request, findings))
        .finally(() => this.#underWay.delete(request));
    this.#underWay.set(request, body);
    return body;
  }

  /** Whether an Allow would do what the body of this version showed. */
  async isAsShown(waiting: Waiting, version: string | undefined): Promise<boolean> {
    const findings = await this.#work(waiting, 'version');
    const current = versionOf(waiting.request, findings);
    return current !== undefined && current === version;
  }

  async #takeSnapshot(waiting: Waiting): Promise<void> {
    if (!this.#snapshots.has(waiting.request)) return;
    const { snapshot } = await this.#work(waiting, 'snapshot');
    const files = [snapshot, ...this.#snapshots.values()].flatMap((each) => [...(each?.values() ?? [])]);
    const bytes = files.reduce((sum, file) => sum + (file?.length ?? 0), 0);
    if (bytes <= MOST_SNAPSHOT_BYTES && this.#snapshots.has(waiting.request))
      this.#snapshots.set(waiting.request, snapshot);
  }

  async #work({ request, sessionFolder }: Waiting, wants: Job['wants']): Promise<Partial<Findings>> {
    if (!needsDisk(request)) return {};
    const { folder, effect, readAt } = request.content;
    if (effect.kind === 'files' && isTooWide(effect.asSent)) return { noAllow: TOO_WIDE };
    const change = effect.kind === 'files' ? effect.change : undefined;
    const snapshot = this.#snapshots.get(request);
    return this.#helpers.work({ folder, sessionFolder, change, reads: listReads(request), readAt, snapshot, wants });
  }
}

const listWaiting = ({ sessions }: State): Waiting[] =>
  [...sessions.values()].flatMap(({ waits, directory }) =>
    waits.flatMap(({ request }) => (request ? { request, sessionFolder: directory } : [])),
  );

const listReads = ({ content: { effect, reads = [] } }: Request) =>
  effect.kind === 'plan' && effect.path ? [effect.path] : reads;

const needsDisk = (request: Request) => request.content.effect.kind === 'files' || listReads(request).length > 0;

function isTooWide(fields: Field[]): boolean {
  const length = fields.reduce((sum, { text }) => sum + text.length, 0);
  return length > MOST_WIDE_CHARACTERS && fields.some(({ text }) => /[^\0-\xff]/.test(text));
}

/** What has no Allow has no version. An agent may renew a request under the same id, so its arrival counts too. */
function versionOf({ arrivedAt, content }: Request, findings: Partial<Findings>): string | undefined {
  if (content.noAllow ?? findings.noAllow) return undefined;
  return createHash('sha256').update(`${arrivedAt} ${findings.version}`).digest('base64url');
}

function toBody(request: Request, findings: Partial<Findings>): RequestBody {
  const { effect, reads = [], readAt: _, ...content } = request.content;
  const { files, texts, losses = [] } = findings;
  const read = reads.map((path, index) =>
    texts ? { name: `${abbreviateHome(path)} holds`, text: texts[index] ?? '' } : { name: 'file', text: path },
  );
  const body = {
    ...content,
    folder: abbreviateHome(content.folder),
    fields: [...content.fields, ...read.map((field) => ({ ...field, isString: true }))],
    offer: request.offer,
    noAllow: content.noAllow ?? findings.noAllow,
    version: versionOf(request, findings),
  };
  switch (effect.kind) {
    case 'command':
      return { ...body, effect: { ...effect, programs: findPrograms(effect.command) } };
    case 'plan':
      return { ...body, effect: { kind: 'plan', text: effect.path ? (texts?.[0] ?? '') : effect.text } };
    case 'files':
      if (!files?.length)
        return { ...body, fields: [...body.fields, ...losses, ...effect.asSent], effect: { kind: 'fields' } };
      return { ...body, effect: files[0] && files.length === 1 ? files[0] : { kind: 'files', files } };
    default:
      return { ...body, effect };
  }
}
