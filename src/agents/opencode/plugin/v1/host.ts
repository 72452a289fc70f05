import type { AnswerOrder } from '../../messages.ts';
import { type Host, REFUSED, UNKNOWN_AGENT } from '../host.ts';
import type { Session } from '../session.ts';
import type { Api, Picker } from './api.ts';

export class Version1 implements Host {
  picker?: Picker;

  constructor(readonly api: Api) {}

  readScreen() {
    const { name, params } = this.api.route.current;
    return name === 'session' || name === 'home' ? { sessionId: params?.sessionID } : undefined;
  }

  readFolder() {
    return this.api.state.path.directory;
  }

  findInfo(sessionId: string) {
    return this.api.state.session.get(sessionId);
  }

  async answer(order: AnswerOrder, { info: { directory } }: Session) {
    if (order.kind === 'form') return REFUSED;
    const answer =
      order.kind === 'question' ? { answers: order.answers } : { reply: order.reply, message: order.message };
    const { error } = await this.api.client[order.kind].reply({ requestID: order.requestId, directory, ...answer });
    return error ? REFUSED : undefined;
  }

  async prompt(text: string, session: Session, isOnScreen: boolean) {
    const { id: sessionID, directory } = session.info;
    const { agent, model, variant } = isOnScreen && this.picker ? readPicker(this.picker) : readLastUsed(session);
    if (!agent || !model) return UNKNOWN_AGENT;
    const choice = { agent, model, variant: variant === 'default' ? undefined : variant };
    const parts = [{ type: 'text', text }];
    const { error } = await this.api.client.session.promptAsync({ sessionID, directory, ...choice, parts });
    return error ? REFUSED : undefined;
  }
}

function readPicker({ agent, model }: Picker) {
  return { agent: agent.current()?.name, model: model.current(), variant: model.variant.current() };
}

function readLastUsed({ info: { agent, model } }: Session) {
  return { agent, model: model && { providerID: model.providerID, modelID: model.id }, variant: model?.variant };
}
