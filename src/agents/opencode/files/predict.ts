// What OpenCode's file tools would do. Each major version has tools of its own, with rules of their own.
import type { Predictor } from '../../../effects/files/draft.ts';
import type { OpenCodeChange } from './change.ts';
import { predictVersion1 } from './v1/predict.ts';
import { predictVersion2 } from './v2/predict.ts';

export const predict: Predictor<OpenCodeChange> = (change, draft, folder) =>
  'major' in change ? predictVersion2(change, draft, folder) : predictVersion1(change, draft, folder);
