// The helper processes that read files and compare them. A read on a hung mount cannot be cancelled, and a large diff
// takes seconds, so neither belongs in the service. A helper is started on demand, and killed at a deadline.
import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import type { Findings, Job } from '../effects/job.ts';
import { log } from '../system/log.ts';
import { packageFolder } from '../system/paths.ts';

const DEADLINE_MS = 5000;
/** A job waits this long for a helper that is busy, before it gets one of its own. */
const QUEUE_MS = 200;
const MOST_HELPERS = 4;
/** A helper that has worked for this long has grown, and ending it is the way to give that memory back. */
const HEAVY_MS = 400;
const NODE_FLAGS = ['--max-semi-space-size=1', '--max-old-space-size=256', '--v8-pool-size=1'];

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
      setTimeout(() => this.#waiting.has(start) && this.#busy.size < MOST_HELPERS && start(), QUEUE_MS);
    });
  }

  async #run(job: Job): Promise<Partial<Findings>> {
    const helper = this.#idle ?? this.#start();
    this.#idle = undefined;
    this.#busy.add(helper);
    const startedAt = performance.now();
    const findings = await ask(helper, job);
    this.#busy.delete(helper);
    if (!findings.version) log(`a helper gave up: ${findings.noAllow}`);

    const isFit = findings.version !== undefined && performance.now() - startedAt < HEAVY_MS;
    if (isFit && !this.#idle) this.#idle = helper;
    else helper.kill('SIGKILL');
    // The latest first, since that is the request which the user has turned to.
    [...this.#waiting].at(-1)?.();
    if (!this.#isWanted) this.#endIdle();
    return findings;
  }

  #start(): ChildProcess {
    const helper = fork(join(packageFolder, 'dist', 'helper.js'), {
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

function ask(helper: ChildProcess, job: Job): Promise<Partial<Findings>> {
  return new Promise((resolve) => {
    const finish = (findings: Partial<Findings>) => {
      clearTimeout(deadline);
      helper.off('message', finish).off('exit', fail).off('error', fail);
      resolve(findings);
    };
    const fail = () => finish({ noAllow: FAILED });
    const deadline = setTimeout(finish, DEADLINE_MS, { noAllow: TOO_SLOW });
    helper.on('message', finish).on('exit', fail).on('error', fail);
    // One that could not be started has no channel, and tells of that as an error.
    if (helper.connected) helper.send(job);
  });
}
