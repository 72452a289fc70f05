// A FUSE mount that nobody serves: every call on it blocks, as on a network disk whose server has gone.
import { expect, test } from 'vitest';
import { sandbox } from '../support/fixtures.mjs';

const MOUNT = 'exec 9<>/dev/fuse && mount -i -t fuse -o fd=9,rootmode=40000,user_id=0,group_id=0 hung "$1"';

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
