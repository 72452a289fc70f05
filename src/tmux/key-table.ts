// A client's key table decides where its next key goes. These commands keep a key meant for beckon out of a pane.
import { commandText, escapeOperand, type TmuxCommand } from './call.ts';

const DISCARD_TABLE = 'beckon-discard';
/** tmux takes keys that it handles within a millisecond of each other for a paste, and gives those to the pane. */
const PAUSE_BETWEEN_KEYS = ['run-shell', '-d', '0.005'];

/**
 * `switch-client` makes the client forget a prefix that was just pressed, so the key after it would be typed into the
 * pane. This runs `switchClient` and gives the prefix back. It is one call, so no key can come in between.
 *
 * It would not help to make the key's own `run-shell` wait, since tmux takes the keys queued behind it for a paste.
 */
export function keepingPrefix(clientName: string, switchClient: TmuxCommand): TmuxCommand {
  // tmux tests this on the client used last, which is this client if its prefix was just pressed.
  const hasPrefix = `#{==:#{client_key_table} #{client_name},prefix ${escapeOperand(clientName)}}`;
  const restore = ['switch-client', '-c', clientName, '-T', 'prefix'];
  return ['if-shell', '-F', hasPrefix, commandText(switchClient, restore), commandText(switchClient)];
}

/**
 * For a key binding, after its `display-popup`. Keys that arrive together with the popup's key, as they do over a slow
 * connection, wait in the client's queue until the popup closes. These commands drop them before they reach a pane.
 */
export function discardQueuedKeys(): TmuxCommand[] {
  const discardNextKey = ['switch-client', '-T', DISCARD_TABLE];
  return [
    ['bind-key', '-T', DISCARD_TABLE, 'Any', commandText(PAUSE_BETWEEN_KEYS, discardNextKey)],
    discardNextKey,
    // With -b this joins the queue behind those keys. Removing a table puts its clients back on their usual one.
    ['run-shell', '-bC', commandText(['unbind-key', '-aq', '-T', DISCARD_TABLE])],
  ];
}
