// The state that Gemini CLI puts in its pane's title. A command that is silent for 30 s gets the title of a dialog.

export type TitleState = 'ready' | 'dialog' | 'working';

export function readTitle(title: string): TitleState | undefined {
  if (title.startsWith('◇ ')) return 'ready';
  if (title.startsWith('✋ ')) return 'dialog';
  return /^[✦⏲] /.test(title) ? 'working' : undefined;
}
