// From version 3, terminal-notifier's first post waits for the user to answer macOS's permission dialog.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, UserError } from '../../system/errors.ts';
import { log } from '../../system/log.ts';
import { type RunResult, run, runOrThrow, TimeoutError } from '../../system/run.ts';
import { commandLine, quoteWord, selfCommand } from '../../system/self.ts';
import { type Backend, MAC_SOUND } from '../page.ts';

const PROGRAM = 'terminal-notifier';
const NOT_AUTHORISED = 3;
const TIMEOUTS = { postMs: 5000, testMs: 120_000, dialogMs: 600_000 };
const IN_SETTINGS = `Open System Settings > Notifications > ${PROGRAM}`;

const OLD_VERSION = {
  cause: 'before version 3 it cannot tell whether a page shows, and its clicks do nothing on a recent macOS',
  cure: `Run: brew upgrade ${PROGRAM}`,
};

export function createTerminalNotifierBackend(timeouts = TIMEOUTS): Backend {
  /** While a post waits at the dialog, this holds the latest call for each key. They are made once it is answered. */
  let deferred: Map<string, string[]> | undefined;
  let postsAtDialog: Promise<unknown> | undefined;

  /** Ending a post that waits at the dialog would lose the first page. One that hangs for another reason is ended. */
  async function postOrLeaveWaiting(args: string[]): Promise<void> {
    const { postMs, dialogMs } = timeouts;
    const ending = new AbortController();
    const posting = run([PROGRAM, ...args], { ignoreOutput: true, timeoutMs: dialogMs, abort: ending.signal });
    const result = await Promise.race([posting, sleep(postMs, undefined, { ref: false })]);
    if (result) return throwFailure(result);
    if ((await diagnose()).exitCode !== NOT_AUTHORISED) {
      ending.abort();
      if (!(await posting).failure) return;
      throw new TimeoutError(`${PROGRAM} did not finish within ${postMs / 1000} s`);
    }
    void catchUpAfter(posting);
    throw waitingError();
  }

  async function catchUpAfter(posting: Promise<RunResult>): Promise<void> {
    deferred ??= new Map();
    const calls = deferred;
    const waiting = Promise.all([postsAtDialog, posting]);
    postsAtDialog = waiting;
    await waiting;
    // A later post is waiting at the dialog too, and will make the deferred calls.
    if (waiting !== postsAtDialog) return;
    const isAllowed = !(await posting).failure;
    for (const [key, args] of calls) {
      calls.delete(key);
      if (isAllowed) await notify(args).catch((error) => log(`${PROGRAM} backend: ${messageOf(error)}`));
    }
    deferred = undefined;
  }

  return {
    async check() {
      const version = await runOrThrow([PROGRAM, '-version']);
      if (/ [12]\.\d/.test(version)) return { proof: 'none', withdraws: true, shortcoming: OLD_VERSION };
      const report = await diagnose();
      if (report.exitCode === NOT_AUTHORISED) throw describeRefusal(report);
      if (report.failure) throw new Error(report.failure);
      // It exits with 0 even when it lists settings that keep every banner off the screen.
      const problems = report.stdout.split('Problems found:')[1]?.replace(/\s+/g, ' ').trim();
      if (!problems) return { proof: 'check', withdraws: true };
      const cure = `${IN_SETTINGS}, choose Banners or Alerts, and take it out of any Scheduled Summary.`;
      return { proof: 'none', withdraws: true, shortcoming: { cause: `its pages may not show ${problems}`, cure } };
    },

    async post({ key, title, subtitle, body, hasSound, sessionId }, { isTest }) {
      // A click runs this in a bare environment.
      const click = selfCommand(['back', '--', sessionId]);
      const values = { '-group': key, '-title': title, '-subtitle': subtitle, '-message': body, '-execute': click };
      const args = Object.entries(values).flatMap(([flag, value]) => [flag, protect(value)]);
      if (hasSound) args.push('-sound', MAC_SOUND);
      if (deferred && !isTest) {
        deferred.set(key, args);
        throw waitingError();
      }
      if (isTest) await throwFailure(await run([PROGRAM, ...args], { ignoreOutput: true, timeoutMs: timeouts.testMs }));
      else await postOrLeaveWaiting(args);
    },

    async remove({ key }) {
      const args = ['-remove', protect(key)];
      if (deferred) deferred.set(key, args);
      else await notify(args);
    },
  };
}

/** The courier takes a timeout to mean that the page may yet show, and must be removed in its turn. */
const waitingError = () => new TimeoutError(`${PROGRAM} waits for an answer to macOS's permission dialog`);

const diagnose = () => run([PROGRAM, '-diagnose']);

async function throwFailure({ exitCode, timedOut, failure }: RunResult): Promise<void> {
  if (!failure) return;
  const report = exitCode === NOT_AUTHORISED || timedOut ? await diagnose() : undefined;
  if (report?.exitCode === NOT_AUTHORISED) throw describeRefusal(report);
  throw timedOut ? new TimeoutError(failure) : new Error(failure);
}

function describeRefusal({ stdout }: RunResult): UserError {
  if (!stdout.includes('not requested yet'))
    return new UserError('macOS does not allow it to notify', `${IN_SETTINGS}, and turn on Allow Notifications.`);
  // Homebrew's 3.1.0 is reported to show no dialog until its app has been opened once.
  const app = /^ *bundle path +(\/.*\.app)$/m.exec(stdout)?.[1];
  const ifNoDialog = app ? ` If no dialog comes, run: open -n ${quoteWord(app)} --args -message hello` : '';
  return new UserError(
    'macOS has not yet been asked to allow it',
    `Run \`${commandLine('doctor --page')}\`, and click Allow in the notification that asks.${ifNoDialog}`,
  );
}

/** Its stdin stays closed: 2.0.0 reads it to the end, even to remove. */
async function notify(args: string[]): Promise<void> {
  await runOrThrow([PROGRAM, ...args], { ignoreOutput: true });
}

/** NSUserDefaults parses a value that starts with a bracket, quote or dash. A backslash stops that, and is dropped. */
const protect = (value: string) => `\\${value}`;
