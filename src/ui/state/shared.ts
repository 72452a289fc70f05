// What all dashboards share, until the service stops.
import { createStore, type StoreApi } from 'zustand/vanilla';
import type { SessionView } from '../../state/views/snapshot.ts';

export type Prompt = { session: SessionView; text: string; state: 'queued' | 'sent' | 'failed'; reason?: string };

/** The prompts are shared because a popup closes long before a busy agent takes one. */
export type SharedStore = StoreApi<{ isGrouped: boolean; showsPreview: boolean; prompts: Prompt[] }>;

export const createSharedStore = (): SharedStore =>
  createStore(() => ({ isGrouped: false, showsPreview: false, prompts: [] as Prompt[] }));
