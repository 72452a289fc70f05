/**
 * Wraps a task so that one run is under way at a time. Calls made meanwhile share a single further run, so every
 * caller gets a run that began after its call.
 */
export function coalesce(task: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let queued: Promise<void> | undefined;
  const again = () => {
    queued = undefined;
    return call();
  };
  const call = (): Promise<void> => {
    if (running) {
      queued ??= running.then(again, again);
      return queued;
    }
    running = task().finally(() => {
      running = undefined;
    });
    return running;
  };
  return call;
}
