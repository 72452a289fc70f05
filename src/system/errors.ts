export type Problem = { cause: string; cure?: string };

/** A failure that the user can mend. Its message names the cause and the cure. */
export class UserError extends Error {
  readonly problem: Problem;

  constructor(cause: string, cure?: string) {
    super(describeProblem({ cause, cure }));
    this.problem = { cause, cure };
  }
}

export const describeProblem = ({ cause, cure }: Problem) => (cure ? `${cause}. ${cure}` : cause);

export const problemOf = (error: unknown): Problem =>
  error instanceof UserError ? error.problem : { cause: messageOf(error) };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export const isDiskFull = (error: unknown) => ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(codeOf(error) ?? '');

export function writeError(path: string, error: unknown): UserError {
  const cannot = `${path} cannot be written`;
  if (isDiskFull(error)) return new UserError(`${cannot}: the disk is full`, 'Free some space, and try again.');
  if (['EACCES', 'EPERM', 'EROFS'].includes(codeOf(error) ?? ''))
    return new UserError(`${cannot}: it or its folder is read-only`, 'Make it writable, and try again.');
  return new UserError(`${cannot}: ${messageOf(error)}`);
}

export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
