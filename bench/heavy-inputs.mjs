// The requests that cost the service most. Each gives a hook's fields, and what the glance shows once it has come.
const MIB = 1024 * 1024;
/** Leaves room for the rest of a payload, under its limit of 16 MiB. */
const LARGEST = 16 * MIB - 4096;
const CODE = '  const bucket = buckets.take(request.ip); // old\n';
const JAPANESE = '設定を読み込み、必要に応じて一時ファイルを削除します。\n';

/** As many repetitions as fit in so many bytes of JSON. */
const fill = (text, bytes) => text.repeat(Math.floor(bytes / (Buffer.byteLength(JSON.stringify(text)) - 2)));
const numbered = (bytes) => Array.from({ length: bytes / 56 }, (_, index) => `${index}${CODE}`).join('');
const call = (tool_name, tool_input, shows) => ({ fields: { tool_name, tool_input }, shows });

const write = (box, content) => call('Write', { file_path: box.path('new.txt'), content }, 'New file');
const command = (text) => call('Bash', { command: text }, 'Bash in ~/code/project-1');

function overwrite(box, bytes) {
  const text = numbered(bytes);
  const content = text.split('\n').reverse().join('\n');
  return call('Write', { file_path: box.write('old.txt', text), content }, 'Overwrite');
}

function replaceAll(box, bytes) {
  const file_path = box.write('old.txt', numbered(bytes));
  return call('Edit', { file_path, old_string: 'old', new_string: 'new', replace_all: true }, 'every match');
}

const plan = (box, text) => call('ExitPlanMode', { plan: text, planFilePath: box.write('plan.md', text) }, 'A plan');

function deleteFiles(box, count, bytes) {
  // One wide character makes a text take twice the memory.
  const paths = Array.from({ length: count }, (_, index) => box.write(`files/${index}.txt`, `設${fill(CODE, bytes)}`));
  const patch = ['*** Begin Patch', ...paths.map((path) => `*** Delete File: ${path}`), '*** End Patch'];
  return { ...call('apply_patch', { command: patch.join('\n') }, `Changes ${count} files`), isCodex: true };
}

export const TEN_TIMES_USUAL = {
  'a command of 200 lines': () => command('npm test -- --grep "token bucket" | tee log.txt\n'.repeat(200)),
  'a new file of 100 KB': (box) => write(box, numbered(100_000)),
  'an overwrite of 100 KB': (box) => overwrite(box, 100_000),
  'a plan of 40 KB': (box) => plan(box, fill('- Read the **limits** from `config/*.json`, and test them.\n', 40_000)),
  'a patch that deletes 30 files': (box) => deleteFiles(box, 30, 10_000),
};

export const HEAVIEST = {
  'a patch that deletes 20 files of 400 KB': (box) => deleteFiles(box, 20, 400_000),
  'a patch that deletes 1,000 files, 16 MiB in all': (box) => deleteFiles(box, 1000, 16_000),
  'a patch that deletes 4 files of 4 MiB': (box) => deleteFiles(box, 4, 4 * MIB - 3),
  'every match replaced in 4 MiB': (box) => replaceAll(box, 4 * MIB),
  'an overwrite of 4 MiB': (box) => overwrite(box, 4 * MIB),
  'a plan of 63,000 Japanese characters': (box) => plan(box, JAPANESE.repeat(63_000 / JAPANESE.length)),
  'a plan of 4 MiB': (box) => plan(box, fill(JAPANESE, 4 * MIB)),
  'a new file of 16 MiB': (box) => write(box, fill(CODE, LARGEST)),
  'a new file of 16 MiB in Japanese': (box) => write(box, fill(JAPANESE, LARGEST)),
  'a new file of 8 million empty lines': (box) => write(box, fill('\n', LARGEST)),
  'a new file of one line, with 8 million characters': (box) => write(box, `設${'x'.repeat(7_990_000)}`),
  'a new file that is too long to compare': (box) => ({ ...write(box, `設${fill(CODE, LARGEST)}`), shows: 'too long' }),
  'a command of 16 MiB': () => command(fill('echo one | tee two;\n', LARGEST)),
};
