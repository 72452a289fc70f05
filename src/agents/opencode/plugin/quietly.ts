/** Wraps a function so that its errors never reach OpenCode. At worst, beckon misses some news. */
export function quietly<Args extends unknown[]>(work: (...args: Args) => unknown) {
  return async (...args: Args) => {
    try {
      await work(...args);
    } catch {}
  };
}
