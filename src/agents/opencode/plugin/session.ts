import type { News, ToolCall } from '../messages.ts';
import type { Failure, Info, Part, Request } from './api.ts';

/** Any kind of news, without the `session` field that `Sessions` adds. */
export type Report<Each = News> = Each extends News ? Omit<Each, 'session'> : never;
type Dialog = { kind: 'permission' | 'question'; request: Request };

const ABORTED = { error: 'MessageAbortedError' };

/** One session's turn, with enough kept to tell a new service of it. Prompts and tool output are never passed on. */
export class Session {
  isBusy = false;
  reply?: string;
  onPromptTaken?: (problem?: string) => void;
  readonly dialogs = new Map<string, Dialog>();
  readonly #calls = new Map<string, ToolCall | 'pending'>();
  #ending?: { error: string; status?: number };

  constructor(
    public info: Info,
    readonly tell: (report: Report) => void,
  ) {}

  noteInfo(info: Info): void {
    const hasChanged = info.title !== this.info.title || info.model?.id !== this.info.model?.id;
    this.info = info;
    if (hasChanged && !info.parentID) this.tell({ kind: 'open' });
  }

  noteStatus(status: string): void {
    if (status === 'idle') {
      // After an error the idle status comes twice, and after an abort no event closes the dialogs.
      if (this.isBusy) this.tell({ kind: 'idle', ...this.#ending, reply: this.reply });
      this.isBusy = false;
      this.#calls.clear();
      this.dialogs.clear();
    } else if (status === 'busy' || status === 'retry') {
      // Esc during a retry gives no error, only the idle status.
      this.#ending = status === 'retry' ? ABORTED : undefined;
      this.onPromptTaken?.();
      if (this.isBusy) return;
      this.isBusy = true;
      this.reply = undefined;
      this.tell({ kind: 'busy' });
    }
  }

  noteError(error?: Failure): void {
    this.#ending = { error: error?.name ?? 'UnknownError', status: error?.data?.statusCode };
    this.onPromptTaken?.('OpenCode could not start it.');
  }

  notePart(part: Part): void {
    // The user's prompt comes as text too, but with no time.
    if (part.type === 'text' && part.time?.end && !this.info.parentID) this.reply = part.text;
    if (part.type !== 'tool' || !this.isBusy) return;
    const { callID: id, tool, state } = part;
    const known = this.#calls.get(id);
    if (state.status === 'pending') {
      this.#calls.set(id, 'pending');
    } else if (state.status !== 'running') {
      this.#calls.delete(id);
      this.#tellCall('call-ended', known);
    } else if (typeof known !== 'object') {
      this.#calls.set(id, { id, tool, input: state.input });
      this.#tellCall('call-started', this.#calls.get(id));
      for (const dialog of this.dialogs.values()) if (dialog.request.tool?.callID === id) this.openDialog(dialog);
    }
  }

  /** A request can come a moment before its call's input. The service is told once both are here. */
  openDialog(dialog: Dialog): void {
    this.dialogs.set(dialog.request.id, dialog);
    const call = this.#calls.get(dialog.request.tool?.callID ?? '');
    if (call !== 'pending') this.tell({ ...dialog, call });
  }

  /** A refusal ends the turn, unless it has a reason: then the busy status comes again. */
  closeDialog(requestId: string, wasRefused: boolean): void {
    if (wasRefused) this.#ending ??= ABORTED;
    if (this.dialogs.delete(requestId)) this.tell({ kind: 'settled', requestId });
  }

  tellTurn(): void {
    if (this.isBusy) this.tell({ kind: 'busy' });
    for (const call of this.#calls.values()) this.#tellCall('call-started', call);
    for (const dialog of this.dialogs.values()) this.openDialog(dialog);
  }

  /** Of the input, it sends only what a label needs. */
  #tellCall(kind: 'call-started' | 'call-ended', call?: ToolCall | 'pending'): void {
    if (typeof call !== 'object') return;
    const { command, filePath } = call.input;
    this.tell({ kind, call: { ...call, input: { command, filePath } } });
  }
}
