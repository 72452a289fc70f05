// All that the dashboard and the pager know of sessions: plain views, and what can be done to them. Nothing here is
// named after an agent's own fields or tools. A view has ages, as of the moment that it was read, and no clock times.
import type { DiffLine } from '../../text/diff.ts';

export type Source = {
  read(): Snapshot;
  /** The listener is called once for each batch of changes. */
  subscribe(listener: () => void): () => void;
  /** Undefined if the session, or the request, has gone. */
  detail(sessionKey: string): Promise<Detail | undefined>;
  request(requestId: string): Promise<RequestBody | undefined>;
  /** The screen of a session's pane, with its escape sequences. */
  preview(sessionKey: string): Promise<string>;
  act(action: Action): Promise<Outcome>;
  /** Resolves once the agent has taken the prompt, which a busy one does after its turn; or to why it has not. */
  prompt(sessionKey: string, text: string): Promise<string | undefined>;
};

export type Snapshot = {
  /** In the order of `SESSION_STATES`. */
  sessions: SessionView[];
  /** By arrival. */
  requests: RequestView[];
  pages: Page[];
  phonePages: Page[];
  /** With no `forMs`, until further notice. */
  quiet?: { forMs?: number };
  settingsProblem?: string;
};

export const SESSION_STATES = ['waiting', 'failed', 'working', 'done', 'ready'] as const;
export type SessionState = (typeof SESSION_STATES)[number];

export type SessionView = {
  key: string;
  id: string;
  /** The agent's name for people. */
  agent: string;
  agentId: string;
  /** Undefined for this host. */
  host?: string;
  /** Its host cannot be reached, so this is the last that was heard. */
  isLost?: boolean;
  model?: string;
  project: string;
  name?: string;
  repo?: string;
  branch?: string;
  folder: string;
  /** Like `work:3`. */
  place?: string;
  paneId?: string;
  state: SessionState;
  status: Status;
  /** Since it entered this state, or while it runs a call, since that began. */
  ageMs: number;
  /** How long its latest turn has run, or ran. */
  turn?: { ms: number; isRunning: boolean };
  unread: boolean;
  /** Its reply ends in a question. */
  asksYou: boolean;
  /** The user is in its pane. */
  isCurrent: boolean;
  /** Changes whenever `Source.detail` would give something else. Undefined while that would give nothing. */
  detailVersion?: string;
  can: { goBack: boolean; preview: boolean; markRead: boolean; prompt: boolean };
  /** How to turn on what would help now: answering its form, or sending it a prompt. */
  advice?: { form?: string; prompt?: string };
};

/** A narrow row drops the `verb`. `parts` are those of a command's label, which is cut between them. */
export type Status = { verb?: string; object: string; parts?: string[]; clock?: 'running' | 'ago' };

/** Markdown: the last that the agent said, in its latest turn or an earlier one, or what it waits with. */
export type Detail =
  | { kind: 'reply' | 'earlier-reply' | 'question' | 'plan'; text: string }
  | { kind: 'none' | 'private' };

export type RequestView = {
  id: string;
  sessionKey: string;
  isSubagent: boolean;
  status: Status;
  /** Why it can only be read here, and is answered in its own window. */
  showOnly?: string;
  /** How many other requests a Deny would deny too. */
  deniesOthers?: number;
};

export type RequestBody = {
  tool: string;
  folder: string;
  /** Switches that change the effect, in words. */
  notes: string[];
  /** Every field of the input that `effect` and `notes` do not show. */
  fields: Field[];
  /** The agent's own claim about what this does. */
  description?: string;
  offer?: Offer;
  /** Its agent has no way to take a reason with a Deny. */
  takesNoReason?: boolean;
  /** Why what an Allow would do cannot be shown. It can still be denied here. */
  noAllow?: string;
  /** Stands for the request, and the files that were read to show it, as they were then. */
  version?: string;
  effect:
    | { kind: 'command'; command: string; programs: Range[] }
    | FileEffect
    | { kind: 'files'; files: FileEffect[] }
    | { kind: 'fields' }
    | { kind: 'questions'; questions: Question[] }
    /** In Markdown. */
    | { kind: 'plan'; text: string };
};

/** It has at most `MOST_OPTIONS`, since a digit chooses one. */
export type Question = {
  text: string;
  header?: string;
  isMultiple: boolean;
  takesOtherWords: boolean;
  options: { label: string; description?: string; preview?: string }[];
};

export const MOST_OPTIONS = 9;

/** The answer to one question. `options` are indexes, in order. */
export type Choice = { options: number[]; otherWords?: string };

export function isAnswer(choice: Choice | undefined, question: Question): boolean {
  if (!choice || (choice.otherWords !== undefined && !(question.takesOtherWords && choice.otherWords.trim())))
    return false;
  const count = choice.options.length + Number(choice.otherWords !== undefined);
  const areOffered = choice.options.every(
    (index, at) => question.options[index] && choice.options.indexOf(index) === at,
  );
  return areOffered && (question.isMultiple ? count > 0 : count === 1);
}

export type Range = { start: number; end: number };

/** A value that is no string is given as JSON. */
export type Field = { name: string; text: string; isString: boolean };

export type FileEffect = {
  kind: 'file';
  change: 'create' | 'overwrite' | 'edit' | 'write' | 'delete';
  path: string;
  /** Where the path really leads, if it goes through a link. */
  target?: string;
  /** Why it could not be compared with the file as it is. The lines then have no place in that file. */
  problem?: string;
  /** Where it is moved to. */
  movedTo?: string;
  /** The part of the file that the lines belong to, such as a notebook's cell. */
  part?: string;
  /** What else happens to it, which the lines do not show. */
  warnings: string[];
  added: number;
  removed: number;
  content: DiffLine[];
};

/** More that can be granted with an Allow: a rule, or edits for the rest of the session. */
export type Offer = { kind: 'rule' | 'edits'; terms: { scope: string; text: string }[] };

/** To allow questions is to send a choice for each. */
export type Decision = { kind: 'allow'; takesOffer?: boolean; choices?: Choice[] } | { kind: 'deny'; reason?: string };

export type Action =
  /** Only a dashboard's guard sends this. `version` is that of the body which was shown. */
  | { kind: 'answer'; requestId: string; decision: Decision; version?: string }
  | { kind: 'toggle-read'; sessionKey: string };

/**
 * `changed`: a file is no longer what was shown, so nothing was answered. `ignored`: the agent got the answer, and
 * goes on asking in its own window. `unknown`: its host did not say.
 */
export type Outcome = 'done' | 'gone' | 'changed' | 'ignored' | 'unknown';

export const LONGEST_PROMPT = 8000;

/** Its text is already safe to show. */
export type Page = {
  /** One page stands for a key at a time: a window, or a session outside tmux. */
  key: string;
  /** What it is about. Another cause replaces the page; the same one never pages twice. */
  cause: string;
  title: string;
  subtitle: string;
  body: string;
  urgent: boolean;
  hasSound: boolean;
  /** What `beckon back` takes. */
  sessionId: string;
  tmux?: { windowId?: string; paneId: string; sessionId?: string; isDefaultServer: boolean };
};
