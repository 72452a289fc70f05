// What the mod uses of the API of Claude Code 2.1.300.

export type Claude = {
  clock: { after(ms: number, work: () => unknown): void };
  process: {
    spawn(options: { argv: string[]; cwd: string; input: string }): AsyncIterable<{ stream: string; text: string }>;
    run(argv: string[], options: { cwd: string; stdin: string }): Promise<unknown>;
  };
  prompt: { submit(prompt: { text: string; asUser: boolean }): Promise<{ drop?: string }> };
  session: { id(): Promise<string> };
};

type Start = { isInteractive?: boolean };
type Handler = ($: Claude, event: Start, next: (event: Start) => unknown) => unknown;
export type On = (name: 'session.start' | 'turn.start', handler: Handler) => void;
