import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatLabel, labelCommand } from '../../../src/effects/shell/label.ts';
import { findPrograms } from '../../../src/effects/shell/programs.ts';

test.each([
  ['git push origin main', 'git push'],
  ['git status && git push --force', 'git status, git push'],
  ['echo Cleaning && rm -rf build', 'rm'],
  ['cd $(git rev-parse --show-toplevel) && rm -rf build', 'git rev-parse, rm'],
  ['timeout 8 npm run dev', 'npm run dev'],
  ['npm run screens -- --token abc', 'npm run screens'],
  ['npm --prefix web run build', 'npm run build'],
  ['git -C secret --no-pager -c user.name=x push', 'git push'],
  ['git -C "$dir" push', 'git push'],
  ['git -C $dir status', 'git'],
  ['git --unknown status push', 'git'],
  ['git hunter2', 'git'],
  ['git stash drop; gh repo delete x; docker compose down', 'git stash drop, gh repo delete, docker compose down'],
  ['kubectl -n get delete pod', 'kubectl delete'],
  ['ls\nrm a; ls | rm b', 'ls, rm'],
  ['cd a; echo b', 'cd, echo'],
  ['TOKEN=abc OTHER="a b" curl https://example.com', 'curl'],
  ['A=$(cat a b) make', 'cat, make'],
  ['A=a\\ secret make', 'make'],
  ['for a in $(ls); do rm $a; done', 'ls, rm'],
  ['ls() { rm x; }; ls', 'rm, ls'],
  ['r\\m x; "c"p; $\'\\x6dv\'', 'rm, cp, mv'],
  ['cat <<E\n$(rm x)\nE', 'cat, rm'],
  ["cat <<'E'\n$(rm x)\nE", 'cat'],
  ['echo `a \\`b\\``', 'a, b'],
  ['/usr/local/bin/python3 script.py', 'python3'],
  ['./echo; /tmp/git status; /usr/bin/../../tmp/ls', '…/echo, …/git status, …/ls'],
  ['"$dir/build.sh"; ~/bin/a; $HOME/bin/b', '…/build.sh, …/a, …/b'],
  ['./env rm x', '…/env, rm'],
  ['. ./setup.sh', 'source'],
  ['sudo -nu root A=b rm x', 'sudo, rm'],
  ['sudo echo x', 'sudo'],
  ["su root -c 'rm x'", 'su, rm'],
  ['env | sort', 'env, sort'],
  ['command -v rm && ls', 'ls'],
  ['nice -5 nohup time -p exec rm x', 'rm'],
  ['ls | xargs -0 -I{} mv {} x', 'ls, mv'],
  ['find . -name -exec -exec rm {} \\; -ok mv {} +', 'find, rm, mv'],
  ['find . -delete', 'find, deletes files'],
  ["watch -n1 'ls; rm x'", 'ls, rm'],
  ["flock lock -c 'rm x'", 'rm'],
  ["bash -euo pipefail -c 'rm x' name", 'rm'],
  ['bash secret.sh', 'bash'],
  ['curl x | sh', 'curl, sh'],
  ["sudo bash <<'E'\nrm $x\nE", 'sudo, bash, rm'],
  ["sh <<< 'rm x'", 'sh, rm'],
  ["trap 'rm x' EXIT; trap - INT; trap TERM; ls", 'rm, ls'],
  ['echo a > b', 'echo, writes a file'],
  ['{ ls; } >> b; pwd', 'ls, writes a file'],
  ['ls >& b', 'ls, writes a file'],
  ['> b', 'writes a file'],
  ['ls < a 2>&1 >/dev/null 3>&- &>/dev/stderr > >(cat)', 'ls, cat'],
])('%j is labelled %j', (command, label) => {
  expect(labelCommand(command)).toEqual(label.split(', '));
});

test.each([
  'npm audit fix',
  'npm cache clean',
  'npm config set',
  'npm version patch',
  'pnpm store prune',
  'yarn npm publish',
  'bun pm cache rm',
  'git bisect reset',
  'git config unset',
  'git remote rename',
  'git stash branch',
  'git submodule sync',
  'docker builder prune',
  'docker network disconnect',
  'podman system reset',
  'kubectl rollout undo',
  'kubectl config use-context',
  'go mod tidy',
  'gh repo archive',
  'gh repo deploy-key add',
  'gh run cancel',
  'brew services cleanup',
  'uv pip sync',
  'uv cache clean',
  'pip cache purge',
  'poetry env remove',
  'terraform state mv',
  'terraform providers lock',
  'helm repo remove',
  'swift package reset',
  'dotnet ef database drop',
])('%j is labelled with all of its verbs, and no argument', (command) => {
  expect(labelCommand(`${command} hunter2 --force`)).toEqual([command]);
});

test.each([
  ['npm audit --json fix', 'npm audit fix'],
  ['npm audit --omit dev --audit-level=high fix', 'npm audit fix'],
  ['npm run --silent build', 'npm run build'],
  ['git remote -v update', 'git remote update'],
  ['kubectl rollout -n status undo', 'kubectl rollout undo'],
  ['docker compose -f ps -p hunter2 down', 'docker compose down'],
  ['npm audit --json', 'npm audit'],
  ['git remote -v', 'git remote'],
  ['git stash', 'git stash'],
])('the options in %j are passed over, which leaves %j', (command, label) => {
  expect(labelCommand(command)).toEqual([label]);
});

test.each([
  ['npm audit hunter2', 'npm audit …'],
  ['npm audit "$verb"', 'npm audit …'],
  ['npm audit --unknown signatures fix', 'npm audit …'],
  ['pnpm audit --fix', 'pnpm audit …'],
  ['npm run "$script"', 'npm run …'],
  ['git stash -- list', 'git stash …'],
  ['git remote drop', 'git remote …'],
  ['xargs git stash', 'git stash …'],
  ['bun pm cache hunter2', 'bun pm cache …'],
])('%j has no verb that is known, so its label %j shows that more follows', (command, label) => {
  expect(labelCommand(command)).toEqual([label]);
});

test.each([
  '',
  'A=b',
  'ls; $CMD arg',
  'ls; $dir/rm',
  'ls; "$@/rm"',
  'ls; /bin/r? x',
  'ls; {rm,x}',
  'ls; echo "unclosed',
  'ls; echo $(if)',
  'ls\0; rm',
  'https://example.com/secret',
  'ls; eval "$x"',
  'ls; sh -c "rm $x"',
  'ls; sh "$option" "rm x"',
  'ls; sh +x -c "rm x"',
  'ls; sh <<E\n$x\nE',
  'ls; sudo --unknown secret rm',
  'ls; timeout $x ls',
  'ls; env $(cat a) ls',
  'ls; env -S "rm x"',
  'ls | xargs env',
  'ls | xargs sh -c',
  'ls | xargs -I ls ls',
  "find . -exec sh -c 'ls {}' \\;",
  'git -c core.fsmonitor=rm status',
  "x='a[$(rm x)]'; echo $((x))",
  "ls; (( '$(rm x)' ))",
  `echo \${x@P}`,
  `echo \${(e)x}`,
  "echo *(e:'rm x':)",
])('%j has no label, and no programs to mark', (command) => {
  expect(labelCommand(command)).toBeUndefined();
  expect(findPrograms(command)).toEqual([]);
});

test('a command of up to 64 KB is labelled, and a longer one is not', () => {
  const write = (length: number) => `cat > a <<'E'\n${'let a = $(b[`c`]) + (d);\n'.repeat(3000).slice(0, length)}\nE`;
  expect(labelCommand(write(65_500))).toEqual(['cat', 'writes a file']);
  expect(labelCommand(write(65_536))).toBeUndefined();
  expect(labelCommand(`make ${'x'.repeat(16e6)}`)).toBeUndefined();
});

test('a script of two hundred lines is within the budget', () => {
  const script = 'if [ -f "$dir/a.txt" ]; then grep -c x "$(basename "$a")"; fi\n'.repeat(50);
  expect(labelCommand(script + 'cp -r one/two three/four\n'.repeat(150))).toEqual(['grep', 'basename', 'cp']);
});

test.each(['$(', '"$(', '<(', '$((a) ', '$(case a in ', 'a;', 'eval ', 'sudo ', '{ ', 'a <<a '])(
  'a command that repeats %j without end is given up',
  (unit) => {
    expect(labelCommand(unit.repeat(60_000 / unit.length))).toBeUndefined();
    expect(labelCommand(`echo \`\\$a; ${unit.repeat(60_000 / unit.length)}\``)).toBeUndefined();
  },
);

test('any text gives a few short, plain parts or none', () => {
  const piece = fc.constantFrom(...' \t\n;&|$`\\"\'()<>=/-#a{}[]*\x1b\u202e', 'sudo ', 'sh -c ', 'git ', 'npm run ');
  const property = fc.property(fc.string({ unit: piece, maxLength: 12 }), (text) => {
    for (const part of labelCommand(text) ?? []) expect(part).toMatch(/^(…\/)?[\w .+:[-]{1,80}…?$/);
  });
  fc.assert(property, { numRuns: 3000 });
});

test('past sixteen parts the rest are counted, and sudo stays', () => {
  const names = Array.from({ length: 40 }, (_, index) => `p${index}`);
  const parts = labelCommand(`${names.join('; ')}; sudo rm`) ?? [];
  expect(parts).toEqual([...names.slice(0, 15), 'sudo', '+26']);
  expect(formatLabel(parts, 16)).toBe('p0, p1, sudo +39');
});

test.each([
  [['git status', 'git push'], 20, 'git status, git push'],
  [['git status', 'git push', 'rm'], 22, 'git status +2'],
  [['git status', 'git push', 'rm'], 9, 'git s… +2'],
  [['git status', 'git push', 'rm'], 3, '+3'],
  [['git status', 'ls', 'sudo', 'rm'], 19, 'git status, sudo +2'],
  [['git status', 'sudo', 'rm'], 3, 'sudo +2'],
  [[], 10, ''],
])('%j in %i characters is %j', (parts, length, label) => {
  expect(formatLabel(parts, length)).toBe(label);
});

test('a formatted label fits, and names or counts each part', () => {
  const name = fc.oneof(fc.stringMatching(/^[a-z]{1,20}$/), fc.constant('sudo'));
  const property = fc.property(
    fc.uniqueArray(name, { minLength: 1 }),
    fc.integer({ min: 8, max: 80 }),
    (parts, max) => {
      const label = formatLabel(parts, max);
      const [named = '', count = 0] = label.split(' +');
      expect(label.length).toBeLessThanOrEqual(max);
      expect(named.split(', ').length + Number(count)).toBe(parts.length);
      expect(named.split(', ').includes('sudo')).toBe(parts.includes('sudo'));
    },
  );
  fc.assert(property);
});

test.each([
  ['cd a && sudo -u b ./rm $(ls) | wc', ['cd', 'sudo', './rm', 'ls', 'wc']],
  ['A=$(date) make <<E\n`id`\nE', ['date', 'make', 'id']],
  ['echo 日本 😀; sh -c \'ls; eval "rm x"\'', ['echo', 'sh', 'ls', 'eval', 'rm']],
  ['sh -c "ls \\"a\\"; rm b"; id', ['sh', '"ls \\"a\\"; rm b"', 'id']],
])('the programs of %j are %j', (command, programs) => {
  expect(findPrograms(command).map(({ start, end }) => command.slice(start, end))).toEqual(programs);
});
