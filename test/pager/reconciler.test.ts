import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Reconciler } from '../../src/pager/reconciler.ts';

const page = (key, cause) => ({ key, cause, hasSound: true });

function createCourier(delay = async () => {}) {
  const courier = {
    standing: new Map(),
    posted: [],
    async post(posted) {
      await delay();
      courier.standing.set(posted.key, posted.cause);
      courier.posted.push(posted);
      return { receipts: [{ key: posted.key, backend: 'test' }], wasDelivered: true };
    },
    async remove({ key }) {
      await delay();
      courier.standing.delete(key);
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
