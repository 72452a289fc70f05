// One service per user. macOS has no flock command and Node no flock call, so a claim is a FIFO that its owner holds
// open for reading. The kernel drops that with the process: a crash cannot leave the lock stuck, and a reused pid
// cannot pass for the owner.
import { closeSync, constants, existsSync, openSync, renameSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { runtimePath } from '../paths.ts';
import { run } from '../run.ts';
import { listClaims } from './claims.ts';
import { fifoError } from './folder.ts';
import { noteMachine } from './shared-home.ts';

export type Lock = { isInPlace(): boolean; release(): void };

/** It makes its claim before looking for others, so if two start at once, at least one sees the other and waits. */
export async function acquireLock(): Promise<Lock | undefined> {
  const claim = runtimePath(`lock.${process.pid}`);
  const draft = runtimePath(`draft.${process.pid}`);
  await makeFifo(draft);
  const descriptor = openSync(draft, constants.O_RDONLY | constants.O_NONBLOCK);
  const drop = (path: string) => {
    rmSync(path, { force: true });
    closeSync(descriptor);
  };

  for (let attempt = 0; attempt < 8; attempt++) {
    renameSync(draft, claim);
    if (listLockHolders().length === 1) {
      noteMachine(runtimePath());
      forgetCrashes();
      return { isInPlace: () => existsSync(claim), release: () => drop(claim) };
    }
    renameSync(claim, draft);
    await sleep(10 + Math.random() * 40);
  }
  drop(draft);
  return undefined;
}

/** The pids of the running services. There is at most one, except briefly when two start at once. */
export function listLockHolders(): number[] {
  const live = listClaims(runtimePath()).filter(({ isLive }) => isLive);
  return live.map(({ pid }) => pid);
}

/** A claim left by a crash tells the tmux hooks to restart the service. A deliberate stop must leave none. */
export function forgetCrashes(): void {
  for (const { path } of listDeadClaims()) rmSync(path, { force: true });
}

export const hasCrashed = () => listDeadClaims().length > 0;

export async function makeFifo(path: string): Promise<void> {
  rmSync(path, { force: true });
  const { failure, stderr } = await run(['mkfifo', '-m', '600', path]);
  if (failure) throw fifoError(stderr || failure);
}

const listDeadClaims = () => listClaims(runtimePath()).filter(({ isLive }) => !isLive);
