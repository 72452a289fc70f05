// In Gemini CLI 0.61 no hook, title or transcript tells of the dialogs for a quota, a loop or a login. Only its screen
// does. None of the screen's text is kept or passed on, since the model can write there too.
import { stripVTControlCharacters } from 'node:util';
import type { TitleState } from './titles.ts';

/** Why it waits. There is no `message` for a dialog that beckon does not know. */
type Prompt = { message?: string };

export type Screen = { prompt?: Prompt; isCompacting: boolean };

const DIALOGS: [RegExp, string][] = [
  [/Usage limit reached/, 'Usage limit reached'],
  [/experiencing high demand/, 'The model is overloaded'],
  [/was not found or is invalid|is not available in region|don't have access to/, 'The model is not available'],
  [/potential loop was detected/, 'It may be in a loop'],
  [/Further action is required|How would you like to authenticate/, 'It needs you to sign in'],
];

const CHOICE = /^│ +● +\d+\. /;
const QUESTION = /(?:[:?]|[[(]y(?:es)?\/no?\b.*[\])])$/i;

export function readScreen(capture: string, title: TitleState | undefined): Screen {
  const lines = stripVTControlCharacters(capture)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  return {
    prompt: findDialog(lines, title) ?? findAskingCommand(lines, title),
    isCompacting: lines.some((line) => /^\S Compressing chat history$/.test(line)),
  };
}

/** A dialog takes the place of the input line, so it is the only box that can end the screen. */
function findDialog(lines: string[], title: TitleState | undefined): Prompt | undefined {
  if (!lines.at(-1)?.startsWith('╰')) return undefined;
  const box = lines.slice(lines.findLastIndex((line) => line.startsWith('╭')) + 1);
  if (title !== 'dialog' && !box.some((line) => CHOICE.test(line))) return undefined;
  const text = box.map(removeBorder).join(' ');
  return { message: DIALOGS.find(([pattern]) => pattern.test(text))?.[1] };
}

/** Gemini CLI says of every silent command that it awaits input. Its last line must read like a question, too. */
function findAskingCommand(lines: string[], title: TitleState | undefined): Prompt | undefined {
  const hint = lines.findLastIndex((line) => line.includes('Shell awaiting input'));
  if (title !== 'dialog' || hint < 0) return undefined;
  const output = lines.slice(0, hint).filter((line) => line.startsWith('│'));
  const last = output.map(removeBorder).findLast(Boolean) ?? '';
  return QUESTION.test(last) ? { message: 'A command waits for input' } : undefined;
}

const removeBorder = (line: string) => line.replace(/^│|│$/g, '').trim();
