import { statSync } from 'node:fs';
import { loadSettings } from '../settings/load.ts';
import { defaultSettings, type Settings } from '../settings/schema.ts';
import type { Store } from '../state/store.ts';
import { settingsPath } from '../system/paths.ts';

/** For a file that is bad from the start. It may have asked for privacy, and a typo must not undo that. */
const CAUTIOUS: Settings = { ...defaultSettings, privacy: { replies: false, names: false } };

/** Keeps the store's settings in step with the file. One `stat` is cheap enough to come before every event. */
export class LiveSettings {
  readonly #store: Store;
  readonly #path = settingsPath();
  #version?: string;

  constructor(store: Store) {
    this.#store = store;
    this.refresh();
  }

  refresh(): void {
    const version = versionOf(this.#path);
    if (version === this.#version) return;
    const { settings = this.#version === undefined ? CAUTIOUS : undefined, problem } = loadSettings(this.#path);
    this.#version = version;
    this.#store.dispatch({ type: 'settings', settings, problem });
  }
}

function versionOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : 'missing';
  } catch {
    return 'unreadable';
  }
}
