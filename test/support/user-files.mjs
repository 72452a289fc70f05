import fs from 'node:fs';

/** A settings.json with a hook of the user's, tabs and CRLF. */
export const MINE =
  '{\r\n\t"model": "opus",\r\n\t"hooks": {\r\n\t\t"Stop": [ {"hooks": [{"type": "command", "command": "say done"}]} ]\r\n\t}\r\n}';

export const listFiles = (box) =>
  fs
    .readdirSync(box.home, { recursive: true })
    .filter((name) => !fs.statSync(box.path(name)).isDirectory())
    .sort();
