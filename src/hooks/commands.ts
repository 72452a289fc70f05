// What the `beckon` command can ask of the service. There is no command that answers a request.
import * as z from 'zod';
import type { SessionState } from '../state/source.ts';
import type { Problem } from '../system/errors.ts';

const client = z.string().optional();

export const commandSchema = z.discriminatedUnion('name', [
  z.object({ name: z.literal('ping') }),
  z.object({ name: z.literal('status') }),
  z.object({ name: z.literal('list') }),
  z.object({ name: z.literal('next'), client }),
  z.object({ name: z.literal('back'), client, id: z.string().min(1) }),
  /** With no `ms`, until further notice. Zero ends it. */
  z.object({ name: z.literal('quiet'), ms: z.number().min(0).optional() }),
  z.object({ name: z.literal('diagnose') }),
  z.object({ name: z.literal('test-page') }),
  z.object({ name: z.literal('environment') }),
]);

export type Command = z.infer<typeof commandSchema>;

export type Listed = {
  id: string;
  project: string;
  name: string | null;
  state: SessionState;
  unread: boolean;
  requests: number;
  pane: string | null;
  agent: string;
  /** Null for this host. */
  host: string | null;
  repo: string | null;
  branch: string | null;
};

/** The backend that takes pages, and why those before it do not. */
export type NotifierReport = {
  taker?: { backend: string; proof: 'check' | 'post' | 'none'; withdraws: boolean; shortcoming?: Problem };
  failures: (Problem & { backend: string })[];
};

/** Tried by the service, whose environment is the one that counts. */
export type Diagnosis = {
  notifier: NotifierReport;
  summariser?: { program: string; failure?: string; cure?: string };
  ntfy?: { failure?: string };
};

export type Results = {
  ping: { pid: number; build: string; folder: string; settingsProblem?: string };
  status: { pid: number; counts: Record<SessionState, number>; segment: string };
  list: Listed[];
  next: { problem?: string; isNone?: boolean };
  back: { problem?: string };
  quiet: Record<string, never>;
  diagnose: Diagnosis;
  environment: { tmuxVersion?: string; canRunItself: boolean };
  'test-page': NotifierReport & { title: string; wasRemoved: boolean };
};

/** `beckon doctor` sends this through the installed hook command, and expects it back. */
export const PROBE = '{"beckon":"probe"}';
