import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Reconciler } from '../../src/pager/reconciler.ts';

const page = (key, cause) => ({ key, cause, hasSound: true });

function createCourier(delay = async () => {}) {
  const courier = {
    standing: new Map(),
    posted: [],
    calls: 0,
    isDown: false,
    async post(posted) {
      await delay();
      courier.calls++;
      if (courier.isDown) return { receipts: [], wasDelivered: false };
      courier.standing.set(posted.key, posted.cause);
      courier.posted.push(posted);
      return { receipts: [{ key: posted.key, backend: 'test' }], wasDelivered: true };
    },
    async remove({ key }) {
      await delay();
      courier.calls++;
      if (!courier.isDown) courier.standing.delete(key);
      return !courier.isDown;
    },
  };
  return courier;
}

test('however slow the notifier is, the last list is what stands', async () => {
  const list = fc.dictionary(fc.constantFrom('@1', '@2'), fc.constantFrom('a', 'b'));
  const property = fc.asyncProperty(fc.scheduler(), fc.array(list, { minLength: 1 }), async (scheduler, lists) => {
    const courier = createCourier(() => scheduler.schedule(Promise.resolve()));
    const reconciler = new Reconciler(courier, [], () => {});
    let settled = Promise.resolve();
    for (const causes of lists) {
      settled = reconciler.reconcile(Object.entries(causes).map(([key, cause]) => page(key, cause)));
      if (scheduler.count() > 0) await scheduler.waitNext(1);
    }
    await scheduler.waitFor(settled);
    expect(Object.fromEntries(courier.standing)).toEqual({ ...lists.at(-1) });
  });
  await fc.assert(property);
});

test('a cause is posted once, and comes back in silence', async () => {
  const courier = createCourier();
  const reconciler = new Reconciler(courier, [], () => {});
  for (const cause of ['done', 'done', 'request', 'done']) await reconciler.reconcile([page('@1', cause)]);
  expect(courier.posted.map(({ cause, hasSound }) => `${cause} ${hasSound}`)).toEqual([
    'done true',
    'request true',
    'done false',
  ]);
});

test('the pages of a crashed service are withdrawn', async () => {
  const courier = createCourier();
  courier.standing.set('@7', 'old');
  await new Reconciler(courier, [{ key: '@7', backend: 'test' }], () => {}).reconcile([]);
  expect(courier.standing.size).toBe(0);
});

function withFakeClock() {
  vi.useFakeTimers();
  const courier = createCourier();
  const saved = { receipts: [] };
  return { courier, saved, reconciler: new Reconciler(courier, [], (receipts) => Object.assign(saved, { receipts })) };
}

afterEach(() => vi.useRealTimers());

test('a post and a remove that failed are tried again, and the receipt is kept meanwhile', async () => {
  const { courier, saved, reconciler } = withFakeClock();
  for (const pages of [[page('@1', 'a')], []]) {
    courier.isDown = true;
    await reconciler.reconcile(pages);
    await vi.advanceTimersByTimeAsync(10_000);
    expect([courier.standing.size, saved.receipts.length]).toEqual([1 - pages.length, 1 - pages.length]);
    courier.isDown = false;
    await vi.runAllTimersAsync();
    expect([courier.standing.size, saved.receipts.length]).toEqual([pages.length, pages.length]);
  }
  expect(courier.posted).toMatchObject([{ hasSound: true }]);
});

test('it is tried only a few times, with growing pauses, however often the list is given', async () => {
  const { courier, reconciler } = withFakeClock();
  courier.isDown = true;
  const seconds = [];
  for (let second = 0; second < 1000; second++) {
    await reconciler.reconcile([page('@1', 'a')]);
    if (courier.calls > seconds.length) seconds.push(second);
    await vi.advanceTimersByTimeAsync(1000);
  }
  expect(seconds).toEqual([0, 2, 7, 22, 67, 187]);
});

test('a post that is no longer wanted is not tried again, and neither is a remove that a new page has replaced', async () => {
  const { courier, reconciler } = withFakeClock();
  await reconciler.reconcile([page('@1', 'old')]);
  courier.isDown = true;
  await reconciler.reconcile([page('@2', 'brief')]);
  courier.isDown = false;
  await reconciler.reconcile([page('@1', 'new')]);
  await vi.runAllTimersAsync();
  expect(Object.fromEntries(courier.standing)).toEqual({ '@1': 'new' });
  expect(courier.posted.map(({ cause }) => cause)).toEqual(['old', 'new']);
});
