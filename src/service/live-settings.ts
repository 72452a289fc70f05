import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { FOLLOW_UPS_FILE, SHARE_FOLDER } from '../hooks/installed.ts';
import { loadSettings } from '../settings/load.ts';
import { defaultSettings, type Settings } from '../settings/schema.ts';
import type { Store } from '../state/sessions/store.ts';
import { settingsPath } from '../system/paths.ts';

/** For a file that is bad from the start. It may have asked for privacy, and a typo must not undo that. */
const CAUTIOUS: Settings = { ...defaultSettings, privacy: { replies: false, names: false } };

/** Keeps the store's settings in step with the files. A `stat` is cheap enough to come before every event. */
export class LiveSettings {
  readonly #store: Store;
  readonly #path = settingsPath();
  readonly #followUpsPath = join(homedir(), SHARE_FOLDER, FOLLOW_UPS_FILE);
  #version?: string;

  constructor(store: Store) {
    this.#store = store;
    this.refresh();
  }

  refresh(): void {
    const isOn = existsSync(this.#followUpsPath);
    if (isOn !== this.#store.getState().hasFollowUps) this.#store.dispatch({ type: 'follow-ups', isOn });
    const version = versionOf(this.#path);
    if (version === this.#version) return;
    // A file that goes bad later leaves the last good settings in force.
    const fallback = this.#version === undefined ? CAUTIOUS : undefined;
    const { settings = fallback, problem } = loadSettings(this.#path);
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
