// The helper processes that read files and compare them. A read on a hung mount cannot be cancelled, and a large diff
// takes seconds, so neither belongs in the service. A helper is started on demand, and killed at a deadline.
import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import type { Findings, Job } from '../effects/files/job.ts';
import type { FileEffect } from '../state/views/request-body.ts';
import { dropCopies } from '../system/garbage.ts';
import { log } from '../system/log.ts';
import { packageFolder } from '../system/paths.ts';
import { lastingNodePath } from '../system/self.ts';
import type { DiffLine } from '../text/diff.ts';

/**
 * A helper sends each file of its findings first, followed by that file's lines in batches, so that no copy is made of
 * them all. A helper that `hasGrown` is ended, which is the only way to give its memory back.
 */
export type HelperMessage = { file: FileEffect } | { lines: DiffLine[] } | { findings: Findings; hasGrown: boolean };

type Reply = { findings: Partial<Findings>; hasGrown?: boolean };

const DEADLINE_MS = 5000;
/** A job waits this long for a helper that is busy, before it gets one of its own. */
const QUEUE_MS = 200;
const MOST_HELPERS = 4;
const GROWN_SERVICE_MEGABYTES = 110;
const NODE_FLAGS = ['--max-semi-space-size=1', '--max-old-space-size=256', '--v8-pool-size=1', '--expose-gc'];

const TOO_SLOW = `Its files could not be read and compared in ${DEADLINE_MS / 1000} s. The disk may not be answering.`;
const FAILED = 'Its files could not be compared.';

export class Helpers {
  readonly #busy = new Set<ChildProcess>();
  /** What starts each job that is waiting for a helper. */
  readonly #waiting = new Set<() => void>();
  #idle?: ChildProcess;
  #isWanted = false;

  constructor() {
    process.on('exit', () => {
      for (const helper of [...this.#busy, this.#idle]) helper?.kill('SIGKILL');
    });
  }

  /** While a request about files waits, one helper stays ready, so that showing and allowing it are instant. */
  keepReady(isWanted: boolean): void {
    this.#isWanted = isWanted;
    if (!isWanted) this.#endIdle();
    else if (this.#busy.size === 0) this.#idle ??= this.#start();
  }

  /** Never rejects. Findings with no version tell why the job was not done. */
  work(job: Job): Promise<Partial<Findings>> {
    return new Promise((resolve) => {
      const start = () => {
        this.#waiting.delete(start);
        void this.#run(job).then(resolve);
      };
      if (this.#idle || this.#busy.size === 0) return start();
      this.#waiting.add(start);
      setTimeout(() => {
        if (this.#waiting.has(start) && this.#busy.size < MOST_HELPERS) start();
      }, QUEUE_MS);
    });
  }

  async #run(job: Job): Promise<Partial<Findings>> {
    const helper = this.#idle ?? this.#start();
    this.#idle = undefined;
    this.#busy.add(helper);
    await dropCopies(GROWN_SERVICE_MEGABYTES);
    const { findings, hasGrown } = await ask(helper, job);
    this.#busy.delete(helper);
    if (!findings.version) log(`a helper gave up: ${findings.noAllow}`);

    const isFit = findings.version !== undefined && !hasGrown;
    if (isFit && !this.#idle) this.#idle = helper;
    else helper.kill('SIGKILL');
    // The latest first, since that is the request which the user has turned to.
    [...this.#waiting].at(-1)?.();
    if (!this.#isWanted) this.#endIdle();
    await dropCopies(GROWN_SERVICE_MEGABYTES);
    return findings;
  }

  #start(): ChildProcess {
    const helper = fork(join(packageFolder, 'dist', 'helper.js'), {
      execPath: lastingNodePath(),
      execArgv: NODE_FLAGS,
      serialization: 'advanced',
      stdio: 'ignore',
    });
    const forget = () => {
      if (this.#idle === helper) this.#idle = undefined;
    };
    return helper.on('error', forget).on('exit', forget);
  }

  #endIdle(): void {
    this.#idle?.kill('SIGKILL');
    this.#idle = undefined;
  }
}

function ask(helper: ChildProcess, job: Job): Promise<Reply> {
  return new Promise((resolve) => {
    const finish = (reply: Reply) => {
      clearTimeout(deadline);
      helper.off('message', take).off('exit', fail).off('error', fail);
      resolve(reply);
    };
    const files: FileEffect[] = [];
    const take = (message: HelperMessage) => {
      if ('file' in message) files.push(message.file);
      else if ('lines' in message) files.at(-1)?.content.push(...message.lines);
      else finish({ ...message, findings: { ...message.findings, files } });
    };
    const fail = () => finish({ findings: { noAllow: FAILED } });
    const deadline = setTimeout(finish, DEADLINE_MS, { findings: { noAllow: TOO_SLOW } });
    helper.on('message', take).on('exit', fail).on('error', fail);
    if (helper.connected) helper.send(job);
    else fail();
  });
}
