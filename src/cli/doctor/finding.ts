/** A `note` is a shortcoming that breaks nothing. Only a `failure` makes the doctor exit with 1. */
export type Finding = { level: 'ok' | 'note' | 'failure'; link: string; text: string; cure?: string };

export const ok = (link: string, text: string): Finding => ({ level: 'ok', link, text });

export const note = (link: string, text: string, cure?: string): Finding => ({ level: 'note', link, text, cure });

export const failure = (link: string, text: string, cure: string): Finding => ({ level: 'failure', link, text, cure });

export const RUN_INSTALL = 'Run: beckon install';
