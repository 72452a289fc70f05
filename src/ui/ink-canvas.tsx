import { PassThrough, type Writable } from 'node:stream';
import { type Instance, render } from 'ink';
import { Dashboard } from './components/dashboard.tsx';
import type { Picture } from './view.ts';

/** An Ink instance on a stream that is not the process's own. */
export class InkCanvas {
  readonly #output: Writable & { columns?: number; rows?: number };
  readonly #hasColour: boolean;
  #instance?: Instance;

  constructor(output: Writable, hasColour: boolean) {
    this.#output = output;
    this.#hasColour = hasColour;
  }

  async draw(picture: Picture): Promise<void> {
    const { columns, rows } = picture.size;
    const output = this.#output;
    const isResized = output.columns !== columns || output.rows !== rows;
    // A terminal reflows what it holds when it is resized, so Ink's idea of the screen is wrong from then on.
    if (isResized) this.#instance?.clear();
    Object.assign(output, { columns, rows, isTTY: true });
    if (isResized) output.write('\x1b[H\x1b[J');

    const tree = <Dashboard picture={picture} hasColour={this.#hasColour} />;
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
  }
}
