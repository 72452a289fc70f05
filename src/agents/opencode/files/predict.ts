// What OpenCode's file tools would do. Each major version has tools of its own, with rules of their own.
import type { Predictor } from '../../../effects/files/draft.ts';
import { listDoomedPaths } from '../../shared/doomed-paths.ts';
import type { OpenCodeChange } from './change.ts';
import { predictVersion1 } from './v1/predict.ts';
import { predictVersion2 } from './v2/predict.ts';

export const predict: Predictor<OpenCodeChange> = (change, draft, folder) => {
  if (change.kind === 'patch') draft.doomedPaths.push(...listDoomedPaths(change.files, folder));
  return 'major' in change ? predictVersion2(change, draft, folder) : predictVersion1(change, draft, folder);
};
