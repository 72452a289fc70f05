import type { Settings } from '../../settings/schema.ts';
import { SECOND } from '../../text/duration.ts';
import type { Timing } from '../state/environment.ts';
import type { Keyboard } from '../terminal/keyboard.ts';

export function timingOf(settings: Settings['guard'], keyboard: Keyboard): Timing {
  return {
    arm: settings.armSeconds * SECOND,
    rearm: settings.rearmSeconds * SECOND,
    typing: settings.typingSeconds * SECOND,
    settle: settings.settleSeconds * SECOND,
    idleSettle: settings.idleSettleSeconds * SECOND,
    ...keyboard,
  };
}
