import { createStore, type StoreApi } from 'zustand/vanilla';

/** The choices that all dashboards share, until the service stops. */
export type Preferences = { isGrouped: boolean; showsPreview: boolean };

export type PreferencesStore = StoreApi<Preferences>;

export const createPreferences = (): PreferencesStore => createStore(() => ({ isGrouped: false, showsPreview: false }));
