// The bindings, and the parts of bindings, that several screens use.
import type { Action, ActionName, InputOf, Outcome } from '../../state/views/actions.ts';
import type { SessionView } from '../../state/views/snapshot.ts';
import { notify, type OverlayName } from '../state/store.ts';
import type { Binding, Bindings } from './binding.ts';
import type { Dashboard } from './dashboard.ts';

/** The context of a screen that is about one session at a time. */
export type SessionContext = Dashboard & { findSession(): SessionView | undefined };

/** An infinite count goes to an end. */
export type Scroll = (count: number, unit: 'rows' | 'pages') => void;

export const DIGITS = { keys: [...'123456789'], shown: '1-9', kind: 'move' } satisfies Binding;

export const MOVES = {
  up: bindMove(['up', 'k'], 'Up', -1, 'rows'),
  down: bindMove(['down', 'j'], 'Down', 1, 'rows'),
  pageUp: bindMove(['page-up'], 'A page up', -1, 'pages'),
  pageDown: bindMove([' ', 'page-down'], 'A page down', 1, 'pages'),
  top: bindMove(['g', 'home'], 'To the top', -Infinity, 'rows'),
  bottom: bindMove(['G', 'end'], 'To the bottom', Infinity, 'rows'),
};

export const COMMON = {
  help: { keys: ['?'], help: 'Open or leave the help', footer: 'help', ...opening('help') },
  close: { keys: ['q', 'ctrl-c'], help: 'Close; so does Ctrl-C', run: ({ environment }) => environment.close() },
} satisfies Bindings<Dashboard>;

export const GO_TO_PANE = {
  keys: ['enter'],
  help: "Go to the session's pane",
  footer: ({ findSession }) => findSession()?.can.goBack && 'go to pane',
  run: (context) => goToPane(context, context.findSession()),
} satisfies Binding<SessionContext>;

export async function goToPane({ environment, store, router }: Dashboard, session?: SessionView): Promise<void> {
  // If the screen has just changed by itself, this Enter was meant for another session.
  if (!session || router.hasJustSwitched) return;
  notify(store, session.can.goBack ? await environment.goToPane(session.key) : 'beckon knows no way to that session.');
}

/** The part of a binding that opens a screen. */
export function opening<Name extends OverlayName>(name: Name) {
  return { opens: name, run: ({ router }: Dashboard) => router.openOverlay(name) };
}

/** The part of a binding that is disabled unless the session takes this action. Its own advice replaces `refusal`. */
export function offering<Name extends ActionName>(name: Name, refusal: string) {
  const disabled = ({ findSession }: SessionContext) => {
    const session = findSession();
    return session?.actions.includes(name) ? undefined : (session?.advice?.[name] ?? refusal);
  };
  return { sends: name, disabled };
}

/** Like `offering`, for an action that is sent as soon as its key is pressed. */
export function sending<Name extends ActionName>(name: Name, input: InputOf<Name>, refusal: string) {
  const run = async ({ environment, store, findSession }: SessionContext) => {
    const action = { name, target: findSession()?.key, input } as Action;
    notify(store, explainFailure(await environment.source.act(action)));
  };
  return { ...offering(name, refusal), run };
}

/** Undefined only if the action was done. */
export function explainFailure({ result, reason }: Outcome): string | undefined {
  if (result === 'done') return undefined;
  return reason || (result === 'unknown' ? 'Its host did not confirm that. Look in its pane.' : 'It was not taken.');
}

function bindMove(keys: string[], help: string, ...by: Parameters<Scroll>): Binding<{ scroll: Scroll }> {
  return { keys, kind: 'move', help, run: ({ scroll }) => scroll(...by) };
}
