// Where Claude Code's settings may hold beckon's hooks.
import { mentionsHook } from '../../../hooks/installed.ts';
import { distinctFiles, readPlaces } from '../../../setup/places.ts';
import { claudeFolder, claudeSettingsPath } from '../folder.ts';

/** The settings of this environment's folder come first, then every recorded file that still has the hooks. */
export const listClaudeSettings = () =>
  distinctFiles([claudeSettingsPath(claudeFolder()), ...(readPlaces().claude ?? []).filter(mentionsHook)]);
