import type { AnswerOrder } from '../../messages.ts';
import { type Host, REFUSED, UNKNOWN_AGENT } from '../host.ts';
import type { Info, Session } from '../session.ts';
import type { Context, Picker, SessionInfo } from './api.ts';

export class Version2 implements Host {
  picker?: Picker;

  constructor(readonly context: Context) {}

  readScreen() {
    const { type, sessionID } = this.context.ui.router.current();
    return type === 'session' || type === 'home' ? { sessionId: sessionID } : undefined;
  }

  readFolder() {
    return this.context.location?.directory;
  }

  findInfo(sessionId: string) {
    const info = this.context.data.session.get(sessionId);
    return info && readInfo(info);
  }

  async answer(order: AnswerOrder, { info: { id: sessionID, directory } }: Session) {
    const { client, data } = this.context;
    if (order.kind === 'question') return REFUSED;
    if (order.kind === 'permission') {
      const { requestId: requestID, reply: decision, message } = order;
      await client.permission.reply({ sessionID, requestID, decision, message });
    } else {
      const location = directory ? { directory } : undefined;
      await data.session.form.reply({ sessionID, formID: order.requestId, answer: order.answer }, location);
    }
    return undefined;
  }

  /** A session keeps its agent and model. What the user has picked since is applied first, as for a typed prompt. */
  async prompt(text: string, { info: { id: sessionID } }: Session) {
    const { client, data, ui } = this.context;
    const info = data.session.get(sessionID);
    if (this.readScreen()?.sessionId === sessionID) {
      const agent = this.picker?.agent.current()?.id;
      const picked = ui.model.current();
      if (!agent || !picked) return UNKNOWN_AGENT;
      const { providerID, modelID: id, variant } = picked;
      if (agent !== info?.agent) await client.session.switchAgent({ sessionID, agent });
      await client.session.switchModel({ sessionID, model: { providerID, id, variant } });
    }
    if (info?.revert) await client.session.revert.commit({ sessionID });
    await client.session.prompt({ sessionID, text });
    return undefined;
  }
}

/** It copies the model, since OpenCode changes its own records in place. */
export function readInfo({ id, parentID, title, location, model }: SessionInfo): Info {
  return { id, parentID, title, directory: location.directory, model: model && { ...model } };
}
