// Reads that never end, as on a network disk whose server has gone.
import { expect, test } from 'vitest';
import { sandbox, workplace } from '../support/fixtures.mjs';
import { until } from '../support/wait.mjs';

/** A FUSE mount that nobody serves, so every call on it blocks. */
const MOUNT = 'exec 9<>/dev/fuse && mount -i -t fuse -o fd=9,rootmode=40000,user_id=0,group_id=0 hung "$1"';

const listHelpers = (box) => box.listProcesses().filter((line) => line.includes('helper.js'));

test('sessions on a hung mount get a notice, and another session’s edit is still shown and allowed', async ({
  skip,
}) => {
  const box = sandbox();
  const mount = box.write('code/hung/note', '').replace(/\/note$/, '');
  const inOwnMounts = (script) => box.spawn('unshare', ['--mount', 'sh', '-c', `${MOUNT} && ${script}`, 'sh', mount]);
  skip((await inOwnMounts('true')).exitCode !== 0, 'it needs Linux, root and /dev/fuse');
  // The mount hangs for as long as its descriptor is open, and only the service sees it.
  const holder = inOwnMounts('beckon start && exec sleep 600');
  box.onClose(() => holder.kill());
  await expect.poll(() => box.servicePid).toBeDefined();
  await box.start();

  const tmux = await box.tmux();
  const write = (file_path) => ({ tool_name: 'Write', tool_input: { file_path, content: 'new\n' } });
  // More than libuv has threads.
  for (const index of [1, 2, 3, 4, 5])
    await box.session(`hung/${index}`, { pane: await tmux.window() }).request(write(`${mount}/${index}/a.txt`));
  const healthy = box.session('api', { pane: await tmux.window() });
  const request = await healthy.request(write(box.write('code/api/b.txt', 'old\n')));

  const dashboard = await tmux.dashboard();
  await dashboard.waitFor('Loading…');
  expect(await dashboard.waitFor('The disk may not be answering')).not.toContain('y Allow');
  for (const position of [2, 3, 4, 5, 6]) {
    await dashboard.press('Right');
    await dashboard.waitFor(`${position} of 6`);
  }
  await dashboard.waitFor(/Overwrite b\.txt +\+1 -1/);
  await dashboard.answer('y');
  expect(await request.decision()).toEqual({ behavior: 'allow' });
});

test('a helper that hangs gives a loading screen and holds up no other request, and none is left once all is answered', async () => {
  const { box, tmux, api } = await workplace();
  const write = (content) => ({ tool_name: 'Write', tool_input: { file_path: box.path('new.txt'), content } });
  const hung = await api.request(write('first\n'));
  const helper = await until(() => listHelpers(box)[0]);
  process.kill(Number.parseInt(helper, 10), 'SIGSTOP');
  const other = await box.session('web', { pane: await tmux.window() }).request(write('second\n'));
  const dashboard = await tmux.dashboard();
  await dashboard.waitFor('Loading…');
  await dashboard.press('Right');
  await dashboard.waitFor('+ second');
  await dashboard.answer('y');
  expect(await other.decision()).toEqual({ behavior: 'allow' });

  expect(await dashboard.waitFor('The disk may not be answering')).not.toContain('y Allow');
  await dashboard.answer('n');
  expect(await hung.decision()).toMatchObject({ behavior: 'deny' });
  await expect.poll(() => listHelpers(box)).toEqual([]);
});
