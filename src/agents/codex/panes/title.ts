// What the title of a client's pane says, as of Codex 0.169. With a title of the user's own, it may say none of it.

/** Codex cuts an id to 29 characters. */
const ID_START = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{5}/g;

export const listIdStarts = (title: string): string[] => title.match(ID_START) ?? [];

export const namesThread = (title: string, threadId: string) => title.includes(threadId.slice(0, 29));

/** A thread's name is in the title too, so the words count only after their blinking mark. */
export const showsDialog = (title: string) => /\[ [!.] \] Action Required/.test(title);

/** It never does with `tui.animations` off. */
export const spins = (title: string) => /[\u2801-\u28ff]/.test(title);
