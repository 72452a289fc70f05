// What the glance draws, and where its parts go.
import type { Line } from '../../text/cells.ts';
import type { Answer } from '../guard.ts';
import type { Size } from '../host.ts';
import { type Hint, hint } from '../keys.ts';

export type GlanceModel = {
  screen: 'glance';
  project: string;
  tool: string;
  isSubagent: boolean;
  position: string;
  lines: Line[];
  isScrolled: boolean;
  remaining: number;
  isTooSmall: boolean;
  /** The text so far, while a reason is being typed. */
  reason?: string;
  buttons: Button[];
  hints: Hint[];
};

export type Button = Hint & { answer: Answer; state: 'dim' | 'armed' | 'pressed' };

export const BUTTONS = {
  allow: hint('allow'),
  deny: hint('deny'),
  'send-reason': hint('back', 'Deny'),
} satisfies Partial<Record<Answer, Hint>>;

/** The rows around the request: two of heading, the count of what remains, a notice and the buttons. */
export const FRAME_ROWS = 5;

export const isTooSmall = ({ columns, rows }: Size) => columns < 20 || rows < FRAME_ROWS + 2;

export const buttonText = ({ key, label }: Hint) => ` ${key} ${label} `;

/** Buttons stand on the last row, each after one cell of space. */
export function findButton(buttons: Button[], size: Size, column: number, row: number): Answer | undefined {
  let left = 1;
  for (const button of row === size.rows - 1 ? buttons : []) {
    const right = left + buttonText(button).length;
    if (column >= left && column < right) return button.answer;
    left = right + 1;
  }
  return undefined;
}
