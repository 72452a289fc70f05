// A change to files, as it is read from a request and handed to the predictor.
import type { PatchedFile } from '../../shared/patch.ts';

/** `diff` is OpenCode's own, if it has made one yet. With none, only an exact match can be relied on. */
export type Replacement = { before: string; after: string; replaceAll: boolean; diff?: string };

/** A patch's `files` have absolute paths. */
export type Change =
  | { kind: 'write'; path: string; text: string; diff?: string }
  | ({ kind: 'edit'; path: string } & Replacement)
  | { kind: 'patch'; patch: string; files: (PatchedFile & { diff?: string })[] };

/** Version 2 asks about an edit even if it has found no single place for it. It then makes no diff. */
export type Version2Change = Change & { major: 2; hasNoPlace?: boolean };

export type OpenCodeChange = Change | Version2Change;

export type Edits = { input: OpenCodeChange; files: PatchedFile[] };
