// Opens and closes pinned panes when the user asks. Each function resolves to an error message, if there is one.
import { complaintOf, tmux } from '../call.ts';
import { ALL_OPTION, LIST_WINDOWS, parseWindows, type Window } from './listing.ts';
import {
  findPinnedPane,
  isCurrent,
  isPinningAll,
  NARROWEST_WINDOW,
  type PinningStep,
  planClosing,
  planOpening,
  planToggleAll,
} from './plan.ts';
import { applyStep } from './steps.ts';

type Plan = (window: Window) => PinningStep | undefined;

/** A step is skipped if its window has changed meanwhile, and some windows need two steps. */
const ROUNDS = 4;

/** Acts on the window of this pane, or by default on the current window. */
export async function togglePinnedPane(paneId: string | undefined, columns: number): Promise<string | undefined> {
  const { problem, windows, windowId } = await locate(paneId);
  const window = windows.find(({ id }) => id === windowId);
  if (!window) return problem ?? 'there is no such window';
  const plan = findPinnedPane(window) ? planClosing : (each: Window) => planOpening(each, columns, 'one');
  if (!plan(window)) return `the window needs ${NARROWEST_WINDOW} columns, and room beside its panes`;
  return carryOut(undefined, (each) => (each.id === windowId ? plan(each) : undefined), windows);
}

/** Acts on every window of this pane's tmux session. `beforeOpening` runs only if panes are to open. */
export async function togglePinnedPanes(
  paneId: string | undefined,
  columns: number,
  beforeOpening: () => Promise<unknown>,
): Promise<string | undefined> {
  const { problem, windows, sessionId } = await locate(paneId);
  if (problem || !sessionId) return problem ?? 'there is no such session';
  const { sessionIds, turnsOn } = planToggleAll(windows, sessionId);
  if (turnsOn) await beforeOpening();
  const refusal = await switchSessions(undefined, sessionIds, turnsOn);
  if (refusal) return refusal;
  return carryOut(undefined, (window) => {
    // A window that is linked into another session keeps its pane while that one wants it.
    if (!window.sessions.some(({ id }) => id === sessionId) || isPinningAll(window) !== turnsOn) return undefined;
    return turnsOn ? planOpening(window, columns, 'all') : planClosing(window);
  });
}

export async function closePinnedPanes(socket: string): Promise<string | undefined> {
  const windows = parseWindows((await tmux(socket, LIST_WINDOWS)).stdout);
  const pinning = windows.flatMap(({ sessions }) => sessions).filter(({ pinsAll }) => pinsAll);
  const ids = new Set(pinning.map(({ id }) => id));
  if (ids.size === 0) return carryOut(socket, planClosing, windows);
  return (await switchSessions(socket, [...ids], false)) ?? carryOut(socket, planClosing);
}

async function locate(paneId: string | undefined) {
  const askPlace = ['display-message', '-p', ...(paneId ? ['-t', paneId] : []), '#{session_id} #{window_id}'];
  const result = await tmux(undefined, askPlace, LIST_WINDOWS);
  const output = result.failure ? '' : result.stdout;
  const [sessionId, windowId] = output.split(/[ \n]/, 2);
  return { problem: complaintOf(result), windows: parseWindows(output), sessionId, windowId };
}

async function switchSessions(socket: string | undefined, ids: string[], isOn: boolean) {
  const option = isOn ? [ALL_OPTION, '1'] : ['-u', ALL_OPTION];
  return complaintOf(await tmux(socket, ...ids.map((id) => ['set-option', '-t', id, ...option])));
}

/** Lists the windows and applies the plan until no step is left. If tmux refuses one window, the others go on. */
async function carryOut(socket: string | undefined, plan: Plan, listed?: Window[]) {
  const refusals = new Map<string, string>();
  for (let round = 0; round < ROUNDS; round++) {
    let windows = round === 0 ? listed : undefined;
    if (!windows) {
      const result = await tmux(socket, LIST_WINDOWS);
      if (result.failure) return complaintOf(result);
      windows = parseWindows(result.stdout);
    }
    const work = windows.flatMap((window) => {
      const step = refusals.has(window.id) ? undefined : plan(window);
      return step ? { window, step } : [];
    });
    if (work.length === 0) break;
    // The window that the user sees goes first.
    work.sort((a, b) => Number(isCurrent(b.window)) - Number(isCurrent(a.window)));
    for (const { window, step } of work) {
      const refusal = await applyStep(socket, window, step);
      if (refusal) refusals.set(window.id, refusal);
    }
  }
  return [...refusals.values()][0];
}
