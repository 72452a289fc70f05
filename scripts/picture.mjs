// Makes the README's picture from the real demo.
import { writeFileSync } from 'node:fs';
import { Sandbox } from '../test/support/sandbox.mjs';
import { THEMES, toSvg } from './ansi-to-svg.mjs';

const COLUMNS = 90;
const ROWS = 8;
const STATUS_ROWS = 3;

const box = new Sandbox({ settings: null });
try {
  const size = { columns: COLUMNS, rows: ROWS + STATUS_ROWS };
  const { first: terminal } = await box.tmux('terminal', size);
  const capture = () => terminal.screen('-e', '-E', ROWS - 1);
  await terminal.enter('beckon demo; echo ended');
  await terminal.answer('y');
  await terminal.waitFor('<ESC>');
  await terminal.waitArmed();
  const glance = await capture();
  await terminal.press('Tab');
  await terminal.waitFor('Done just now');
  const list = await capture();
  await terminal.press('C-c');
  await terminal.waitFor(/^ended/m);
  writeFileSync('docs/beckon.svg', toSvg([list, glance], COLUMNS, THEMES.dark));
} finally {
  await box.close();
}
