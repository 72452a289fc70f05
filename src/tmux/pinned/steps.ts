// Carries out a step. In one command, tmux checks that the window is as it was listed and then acts. So if two
// processes try at once, only one succeeds, and no lock is needed.
import { run } from '../../system/run.ts';
import { selfArgv } from '../../system/self.ts';
import { commandText, complaintOf, escapeFormat, escapeOperand, type TmuxCommand, tmux } from '../call.ts';
import type { Cell } from './cell.ts';
import { formatLayout, listPaneCells } from './layout.ts';
import {
  ADOPTED,
  ALL_OPTION,
  CLOSED,
  FINGERPRINT,
  IS_PINNED,
  PINNED_TITLE,
  RECORD_OPTION,
  SEEMS_RESTORED,
  type Window,
  type WindowPane,
} from './listing.ts';
import type { PinningStep } from './plan.ts';

/** The conditions are formats, expanded for the target. */
type Script = { target: string; conditions: string[]; commands: TmuxCommand[] };

/** Resolves to tmux's error message, if any. A window that has changed meanwhile is skipped without one. */
export async function applyStep(socket: string | undefined, window: Window, step: PinningStep) {
  const { target, conditions, commands } =
    step.kind === 'open' ? await scriptOpening(window, step.columns) : scriptClosing(window, step);
  const isUnchanged = `#{==:${FINGERPRINT},${escapeOperand(window.fingerprint)}}`;
  const condition = conditions.reduce((all, each) => `#{&&:${all},${each}}`, isUnchanged);
  return complaintOf(await tmux(socket, ['if-shell', '-F', '-t', target, condition, commandText(...commands)]));
}

async function scriptOpening(window: Window, columns: number): Promise<Script> {
  const dashboard = selfArgv([], ['BECKON_PINNED=1']);
  // If the session's panes are being closed meanwhile, this one must not open after them.
  const session = window.sessions.find(({ pinsAll }) => pinsAll);
  const conditions = session ? [`#{${ALL_OPTION}}`] : [];
  const target = session ? `${session.id}:${window.id}` : window.id;
  const record = (layouts: string) => ['set-option', '-wF', '-t', window.id, RECORD_OPTION, layouts];

  const restored = await findRestored(window);
  if (restored)
    return {
      target: `${target}.${restored.id}`,
      conditions: [...conditions, `#{${SEEMS_RESTORED}}`],
      commands: [['respawn-pane', '-k', '-t', restored.id, ...dashboard], record(ADOPTED), ...mark(restored.id)],
    };
  // With -f the new pane takes the highest index, so the others keep theirs. -d keeps the focus, and -Z the zoom.
  const flags = window.isZoomed ? '-dfhZ' : '-dfh';
  // Splitting a floating pane fails on tmux 3.7, and on 3.8 gives another that floats.
  const tiled = window.panes.filter(({ isFloating }) => !isFloating);
  const beside = tiled.find(({ isActive }) => isActive) ?? tiled[0];
  const index = (window.panes.at(-1)?.index ?? 0) + 1;
  return {
    target,
    conditions,
    commands: [
      ['split-window', flags, '-l', String(columns), '-t', beside?.id ?? window.id, ...dashboard],
      record(`${escapeFormat(window.layout)} #{window_layout}`),
      ...mark(`${window.id}.${index}`),
    ],
  };
}

function scriptClosing(window: Window, step: Exclude<PinningStep, { kind: 'open' }>): Script {
  const { pane } = step;
  const others = window.panes.filter((each) => each !== pane);
  const commands = pane ? [['kill-pane', '-t', pane.id]] : [];
  if (step.kind === 'close' && others.length > 0) {
    const record = step.staysClosed ? [RECORD_OPTION, CLOSED] : ['-u', RECORD_OPTION];
    commands.push(['set-option', '-w', '-t', window.id, ...record]);
    const tiled = others.filter(({ isFloating }) => !isFloating);
    if (step.layout && tiled.length > 1) commands.push(...arrange(window.id, tiled, step.layout));
  }
  // Killing a pane and arranging panes both end a zoom.
  const zoomed = window.isZoomed && others.find(({ isActive }) => isActive);
  if (zoomed)
    commands.push(['if-shell', '-F', '-t', zoomed.id, '#{window_zoomed_flag}', '', `resize-pane -Z -t ${zoomed.id}`]);
  return { target: pane?.id ?? window.id, conditions: pane ? [`#{${IS_PINNED}}`] : [], commands };
}

/** select-layout fills the cells in the order of pane indexes, so it would swap the panes of a mirrored layout. */
function arrange(windowId: string, panes: WindowPane[], layout: Cell): TmuxCommand[] {
  const cells = listPaneCells(layout);
  if (cells.every(({ paneId }, index) => paneId === panes[index]?.id))
    return [['select-layout', '-t', windowId, formatLayout(layout)]];
  return cells.map(({ paneId, width }) => ['resize-pane', '-t', paneId, '-x', String(width)]);
}

function mark(pane: string): TmuxCommand[] {
  const options = { '@beckon_pinned': '1', 'remain-on-exit': 'off', 'synchronize-panes': 'off' };
  return [
    ...Object.entries(options).map((option) => ['set-option', '-p', '-t', pane, ...option]),
    ['select-pane', '-t', pane, '-T', PINNED_TITLE],
  ];
}

/** Finds a pinned pane that was restored as a plain shell, unless the user has a job in it. */
async function findRestored({ panes }: Window): Promise<WindowPane | undefined> {
  const pane = panes.length > 1 ? panes.find(({ seemsRestored }) => seemsRestored) : undefined;
  if (!pane) return undefined;
  const { stdout, failure } = await run(['ps', '-A', '-o', 'ppid=']);
  return failure || stdout.split(/\s+/).includes(pane.pid) ? undefined : pane;
}
