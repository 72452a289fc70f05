// The sessions of this host and of its links, as one source. With no hosts it is the local source and no more.

import type { Settings } from '../../settings/schema.ts';
import type { Store } from '../../state/sessions/store.ts';
import type { Action, Detail, Snapshot, Source } from '../../state/views/source.ts';
import type { NearSource } from '../near-source.ts';
import * as far from './far-source.ts';
import type { Hosts } from './hosts.ts';
import { type FarViews, gather, merge } from './merge.ts';

export class MergedSource implements Source {
  /** Undefined until the settings name a host. */
  hosts?: Hosts;
  readonly #store: Store;
  readonly #near: NearSource;
  readonly #listeners = new Set<() => void>();
  #far?: { privacy: Settings['privacy']; views: FarViews };
  #latest?: { near: Snapshot; far: FarViews; snapshot: Snapshot };
  #batch?: NodeJS.Immediate;

  constructor(store: Store, near: NearSource) {
    this.#store = store;
    this.#near = near;
    near.subscribe(() => this.#notify());
  }

  get farViews(): FarViews {
    const { privacy } = this.#store.getState().settings;
    if (this.#far?.privacy !== privacy)
      this.#far = { privacy, views: gather(this.hosts?.links.map(({ mirror }) => mirror) ?? [], privacy) };
    return this.#far.views;
  }

  noteFarChange(): void {
    this.#far = undefined;
    this.#batch ??= setImmediate(() => this.#notify());
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  read(): Snapshot {
    const near = this.#near.read();
    if (!this.hosts?.links.length) return near;
    if (this.#latest?.near !== near || this.#latest.far !== this.farViews)
      this.#latest = { near, far: this.farViews, snapshot: merge(this.#near, near, this.farViews) };
    return this.#latest.snapshot;
  }

  async detail(sessionKey: string): Promise<Detail | undefined> {
    const there = this.hosts?.find(sessionKey);
    if (!there) return this.#near.detail(sessionKey);
    return this.#store.getState().settings.privacy.replies ? far.fetchDetail(there) : { kind: 'private' };
  }

  request(requestId: string) {
    const there = this.hosts?.find(requestId);
    return there ? far.fetchRequest(there) : this.#near.request(requestId);
  }

  preview(sessionKey: string) {
    const there = this.hosts?.find(sessionKey);
    return there ? far.fetchPreview(there) : this.#near.preview(sessionKey);
  }

  act(action: Action) {
    const there = this.hosts?.find(action.kind === 'answer' ? action.requestId : action.sessionKey);
    return there ? far.act(there, action) : this.#near.act(action);
  }

  prompt(sessionKey: string, text: string) {
    const there = this.hosts?.find(sessionKey);
    return there ? far.sendPrompt(there, text) : this.#near.prompt(sessionKey, text);
  }

  #notify(): void {
    clearImmediate(this.#batch);
    this.#batch = undefined;
    for (const listener of this.#listeners) listener();
  }
}
