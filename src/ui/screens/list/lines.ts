// The line for a session's next prompt.
import { useStore } from 'zustand';
import type { SessionView } from '../../../state/views/snapshot.ts';
import { notify } from '../../state/store.ts';
import { discardPrompt, sendPrompt } from '../../state/shared.ts';
import { editLine, lineOf } from '../../terminal/line-editor.ts';
import { useDashboard, useDashboardState } from '../../hooks/use-dashboard.ts';
import { useKeys, useText } from '../../hooks/use-input.ts';

/** `findSelected` is asked at the moment of the key. */
export function useDraft(findSelected: () => SessionView | undefined) {
  const { host, store, dispatch } = useDashboard();
  const listFailed = () => host.outbox.getState().prompts.filter(({ state }) => state === 'failed');

  useKeys({
    prompt() {
      const session = findSelected();
      if (!session) return;
      if (!session.actions.includes('prompt'))
        return notify(store, session.advice?.prompt ?? 'This session takes no prompt from here.');
      const failed = listFailed().findLast((prompt) => prompt.session.key === session.key);
      if (failed) discardPrompt(host.outbox, failed);
      store.setState({ draft: { session, line: lineOf(failed?.text ?? '') }, notice: undefined });
    },
  });

  const send = async (session: SessionView, text: string) => {
    const problem = (await host.verify()) ?? host.presence().blockedReason;
    await sendPrompt(
      host.outbox,
      session,
      text,
      async () => problem ?? (await host.source.act({ name: 'prompt', target: session.key, input: { text } })).reason,
    );
  };

  useText((input) => {
    const { draft } = store.getState();
    const name = input.kind === 'key' ? input.name : undefined;
    if (!draft || input.kind === 'mouse' || name === 'ctrl-c' || name?.startsWith('page-')) return false;
    const line = editLine(draft.line, input);
    const text = draft.line.text.trim();
    if (line) store.setState({ draft: { ...draft, line } });
    if (name === 'escape' || name === 'enter') store.setState({ draft: undefined });
    // Enter in the middle of typing that came too fast to be a paste must not make commands of the rest.
    if (name === 'enter' && input.kind === 'key' && !input.isAlone) dispatch.expectTyping();
    if (name === 'enter' && text) void send(draft.session, text);
    return true;
  });

  return {
    draft: useDashboardState((state) => state.draft),
    prompts: useStore(host.outbox, (outbox) => outbox.prompts),
    /** False if there was none. */
    discardFailed(): boolean {
      const failed = listFailed().at(-1);
      if (failed) discardPrompt(host.outbox, failed);
      return Boolean(failed);
    },
  };
}
