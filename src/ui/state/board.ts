// A snapshot, as one dashboard shows it. Ages are rounded as they are drawn, so that an equal board needs no frame.
import type { SessionView, Snapshot, Status } from '../../state/views/snapshot.ts';
import { MINUTE, roundDuration, SECOND, untilNextStep } from '../../text/duration.ts';
import { nameOutsideAscii } from '../../text/safe/markers.ts';

export type Board = Pick<Snapshot, 'sessions' | 'requests' | 'quiet' | 'settingsProblem'>;

/** Many clocks share one frame: a clock that counts minutes can be this late, and more if it only says how long ago. */
const [MINUTE_CLOCK_SLACK, AGO_CLOCK_SLACK] = [15 * SECOND, MINUTE];

export function toBoard({ sessions, requests, quiet, settingsProblem }: Snapshot): Board {
  const forMs = quiet?.forMs && Math.ceil(quiet.forMs / MINUTE) * MINUTE;
  return { sessions: sessions.map(roundAges), requests, quiet: quiet && { forMs }, settingsProblem };
}

/** For a terminal without UTF-8. */
export function nameBoardOutsideAscii(board: Board): Board {
  const isKey = (field: string) => ['id', 'key', 'sessionKey'].includes(field);
  return JSON.parse(JSON.stringify(board), (field, value) =>
    typeof value === 'string' && !isKey(field) ? nameOutsideAscii(value) : value,
  );
}

/** How soon time alone changes the board. */
export function findStaleIn({ sessions, quiet }: Snapshot): number {
  let soonest = quiet?.forMs ? quiet.forMs % MINUTE || MINUTE : Infinity;
  for (const { state, status, ageMs } of sessions) {
    if (!showsAge(state, status)) continue;
    const countsSeconds = ageMs < MINUTE && status.clock !== 'ago';
    const untilChange = countsSeconds ? untilNextStep(ageMs) : MINUTE - (ageMs % MINUTE);
    const slack = countsSeconds ? SECOND / 2 : status.clock === 'ago' ? AGO_CLOCK_SLACK : MINUTE_CLOCK_SLACK;
    soonest = Math.min(soonest, Math.max(untilChange, slack));
  }
  return soonest;
}

const showsAge = (state: SessionView['state'], { clock }: Status) => state === 'waiting' || clock !== undefined;

function roundAges(session: SessionView): SessionView {
  const { state, status, ageMs, turn } = session;
  const isJustNow = status.clock === 'ago' && ageMs < MINUTE;
  return {
    ...session,
    ageMs: showsAge(state, status) && !isJustNow ? roundDuration(ageMs) : 0,
    turn: turn && { ...turn, ms: roundDuration(turn.ms) },
  };
}
