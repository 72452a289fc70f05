/** Says whether the signal was delivered. A negative pid names a process group. */
export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

/** Every process that beckon follows is the user's own, so a pid that cannot be signalled has been reused. */
export function isAlive(pid: number): boolean {
  return signal(pid, 0);
}
