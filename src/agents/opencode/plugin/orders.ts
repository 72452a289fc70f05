import type { Order } from '../messages.ts';
import type { Api, Picker } from './api.ts';
import type { Session } from './session.ts';

export const REFUSED = 'OpenCode refused it.';

/** Resolves to why it was not done. Only the session on screen has a `picker`. */
export async function carryOut(order: Order, session: Session, { client }: Api, picker?: Picker) {
  const { id: sessionID, directory } = session.info;
  if (order.kind !== 'prompt') {
    if (session.dialogs.get(order.requestId)?.kind !== order.kind) return 'It was answered already.';
    const answer =
      order.kind === 'question' ? { answers: order.answers } : { reply: order.reply, message: order.message };
    const { error } = await client[order.kind].reply({ requestID: order.requestId, directory, ...answer });
    return error ? REFUSED : undefined;
  }
  // A prompt that names no agent runs as the default one, which would let a session in Plan write.
  const { agent, model, variant } = picker ? readPicker(picker) : readLastUsed(session);
  if (!agent || !model) return 'Its agent and model are not known.';
  const taken = new Promise<string | undefined>((resolve) => {
    session.onPromptTaken = resolve;
  });
  const choice = { agent, model, variant: variant === 'default' ? undefined : variant };
  const parts = [{ type: 'text', text: order.text }];
  const { error } = await client.session.promptAsync({ sessionID, directory, ...choice, parts });
  return error ? REFUSED : taken;
}

function readPicker({ agent, model }: Picker) {
  return { agent: agent.current()?.name, model: model.current(), variant: model.variant.current() };
}

function readLastUsed({ info: { agent, model } }: Session) {
  return { agent, model: model && { providerID: model.providerID, modelID: model.id }, variant: model?.variant };
}
