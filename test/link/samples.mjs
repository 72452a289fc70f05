export const HELLO = { beckon: 2, id: 'service' };

export const session = (key, fields) => ({
  key,
  id: key,
  agent: 'Claude',
  agentId: 'claude',
  project: 'api',
  folder: '~/api',
  paneId: '%1',
  state: 'waiting',
  status: { verb: 'Wants to run:', object: 'make', parts: ['make'] },
  figures: {},
  ageMs: 1000,
  unread: false,
  asksYou: false,
  isCurrent: false,
  can: { goBack: true, preview: true },
  actions: ['prompt'],
  ...fields,
});

export const request = (id, sessionKey, ageMs = 0) => ({
  id,
  sessionKey,
  isSubagent: false,
  status: { object: 'make' },
  ageMs,
});

export const page = (sessionId, fields) => ({
  key: '@1',
  cause: 'wait',
  title: 'Claude needs you',
  subtitle: 'api',
  body: 'make',
  urgent: true,
  hasSound: true,
  sessionId,
  ...fields,
});

export const views = (fields) => ({
  type: 'views',
  at: 5,
  sessions: [],
  gone: [],
  requests: [],
  pages: [],
  takesAnswers: true,
  ...fields,
});

export const toBytes = (...messages) => Buffer.from(messages.map((each) => `${JSON.stringify(each)}\n`).join(''));
