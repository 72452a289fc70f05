// What an edit or a write of Gemini CLI's would do to its file. Its dialog gives the whole of the new text.
import type { Predictor } from '../../effects/files/draft.ts';
import { locate } from '../../effects/files/job.ts';

export type GeminiChange = { path: string; text: string; isEdit: boolean };

export const predict: Predictor<GeminiChange> = ({ path: named, text, isEdit }, draft, folder) => {
  const path = locate(named, folder);
  // An edit is made again once it is allowed, so its text holds only for the file that Gemini CLI read.
  const before = isEdit ? draft.readUnchanged(path) : draft.look(path).bytes;
  const after = before?.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text;
  draft.write(path, Buffer.from(after), { isEdit });
};
