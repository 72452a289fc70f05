// Each predictor works out what its agent's requests would do to files. Only a helper process loads them.
import type { Predictors } from '../effects/files/job.ts';
import { predict as claude } from './claude/files/predict.ts';
import { predict as codex } from './codex/files/predict.ts';
import { predict as gemini } from './gemini/predict.ts';
import { predict as opencode } from './opencode/files/predict.ts';

export const PREDICTORS: Predictors = { claude, codex, opencode, gemini };
