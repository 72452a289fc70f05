/** An id holds the low 36 bits of the time at which it was made, in milliseconds. */
const TIME_IN_ID = /^per_([\da-f]{9})[\da-f]{3}/;
const TIME_WRAPS_AT = 2 ** 36;

/** Reads the wall-clock time from the id, since a service that starts late hears of a request long after it came. */
export function findAskedAt(requestId: unknown, wallTime: number): number {
  const time = TIME_IN_ID.exec(String(requestId))?.[1];
  const age = time ? (wallTime - Number.parseInt(time, 16)) % TIME_WRAPS_AT : 0;
  // An age of over a year means that the id's time is just ahead of the clock.
  return age < TIME_WRAPS_AT / 2 ? wallTime - age : wallTime;
}
