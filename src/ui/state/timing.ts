import type { Settings } from '../../settings/schema.ts';
import { SECOND } from '../../text/duration.ts';
import type { Keyboard } from '../terminal/keyboard.ts';

export type Timing = ReturnType<typeof timingOf>;

/** The guard's waits, in milliseconds. */
export function timingOf(settings: Settings['guard'], keyboard: Keyboard) {
  return {
    arm: settings.armSeconds * SECOND,
    rearm: settings.rearmSeconds * SECOND,
    typing: settings.typingSeconds * SECOND,
    settle: settings.settleSeconds * SECOND,
    // This replaces `settle`, unless the user has just been using the dashboard.
    idleSettle: settings.idleSettleSeconds * SECOND,
    ...keyboard,
  };
}
