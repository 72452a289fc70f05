// A snapshot, as one dashboard shows it. Ages are rounded as they are drawn, so that an equal board needs no frame.
import type { SessionView, Snapshot } from '../../state/views/snapshot.ts';
import { MINUTE, roundDuration, SECOND, untilNextStep } from '../../text/duration.ts';
import { nameOutsideAscii } from '../../text/safe/markers.ts';

export type Board = Pick<Snapshot, 'sessions' | 'requests' | 'quiet' | 'settingsProblem'>;

/** Clocks that change within this time of each other share one frame. */
const SHORTEST_WAIT = SECOND / 2;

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
  const waits = sessions
    .filter(showsAge)
    .map(({ status, ageMs }) => (status.clock === 'ago' ? MINUTE - (ageMs % MINUTE) : untilNextStep(ageMs)));
  for (const { turn } of sessions) if (turn?.isRunning) waits.push(untilNextStep(turn.ms));
  if (quiet?.forMs) waits.push(quiet.forMs % MINUTE || MINUTE);
  return Math.max(SHORTEST_WAIT, Math.min(...waits));
}

const showsAge = ({ state, status }: SessionView) => state === 'waiting' || status.clock !== undefined;

function roundAges(session: SessionView): SessionView {
  const { status, ageMs, turn } = session;
  const isJustNow = status.clock === 'ago' && ageMs < MINUTE;
  return {
    ...session,
    ageMs: showsAge(session) && !isJustNow ? roundDuration(ageMs) : 0,
    turn: turn && { ...turn, ms: roundDuration(turn.ms) },
  };
}
