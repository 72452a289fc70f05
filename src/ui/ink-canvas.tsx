import { PassThrough, Writable } from 'node:stream';
import { type Instance, render } from 'ink';
import type { Line } from '../text/cells.ts';
import { Dashboard } from './components/dashboard.tsx';
import { Painter } from './components/text-line.tsx';
import type { Size } from './host.ts';
import { StandIns } from './stand-ins.ts';
import { paint } from './theme.ts';
import type { Picture } from './view.ts';

/** An Ink instance on a stream that is not the process's own. */
export class InkCanvas {
  readonly #standIns = new StandIns();
  readonly #output: Writable & { rows?: number };
  readonly #hasColour: boolean;
  #size?: Size;
  #instance?: Instance;

  constructor(terminal: Writable, hasColour: boolean) {
    this.#hasColour = hasColour;
    const write = (chunk: string, _: unknown, done: () => void) =>
      void terminal.write(this.#standIns.restore(chunk), () => done());
    // To Ink, a row is one character wide.
    this.#output = Object.assign(new Writable({ decodeStrings: false, write }), { columns: 2, isTTY: true });
  }

  async draw(picture: Picture): Promise<void> {
    const { size } = picture;
    const output = this.#output;
    // A terminal reflows what it holds when it is resized, so Ink's idea of the screen is wrong from then on.
    if (size.columns !== this.#size?.columns || size.rows !== this.#size.rows) {
      this.end();
      output.write('\x1b[?25l\x1b[H\x1b[J');
    }
    this.#size = size;
    output.rows = size.rows;

    this.#standIns.beginFrame();
    const tree = (
      <Painter value={(line: Line) => this.#standIns.standInFor(paint(line, this.#hasColour))}>
        <Dashboard picture={picture} />
      </Painter>
    );
    this.#instance?.rerender(tree);
    this.#instance ??= render(tree, {
      stdout: output,
      stderr: output,
      // Input does not go through Ink, which must never set raw mode here: on macOS that can block the service.
      stdin: new PassThrough(),
      interactive: true,
      alternateScreen: false,
      incrementalRendering: true,
      isScreenReaderEnabled: false,
      exitOnCtrlC: false,
      patchConsole: false,
      // The view paces itself.
      maxFps: 1000,
    });
    await this.#instance.waitUntilRenderFlush();
  }

  end(): void {
    this.#instance?.unmount();
    this.#instance = undefined;
  }
}
