import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

/** Resolves to the first truthy result. `describe` says what was there instead. */
export async function until(probe, describe = () => String(probe), timeoutMs = 15_000) {
  for (const start = Date.now(); Date.now() - start < timeoutMs; await sleep(25)) {
    const result = await probe();
    if (result) return result;
  }
  throw new Error(`Gave up waiting: ${await describe()}`);
}

/** Says whether the process was there. */
export function signal(pid, name) {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}
