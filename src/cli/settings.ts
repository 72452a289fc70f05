import { loadSettings } from '../settings/load.ts';
import { defaultSettings, type Settings } from '../settings/schema.ts';
import { settingsPath } from '../system/paths.ts';

/** The defaults stand in for a bad file, which `start` and `doctor` report. */
export const currentSettings = (): Settings => loadSettings(settingsPath()).settings ?? defaultSettings;
