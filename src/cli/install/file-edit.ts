import type { Change } from '../../setup/changes.ts';
import type { Editor } from '../../setup/user-file.ts';
import { UserError } from '../../system/errors.ts';
import { complain } from '../output.ts';

/** A change to a file of the user's, and what to say once it is made. */
export type FileEdit = { editor: Editor; change: Change; done: string };

/** If the file must be left alone, this prints the cause and `cure`, and returns undefined. */
export function planEdit(plan: (editor: Editor) => Change, editor: Editor, cure: string): Change | undefined {
  try {
    return plan(editor);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    complain(`${error.problem.cause}\n${cure}`);
    return undefined;
  }
}
