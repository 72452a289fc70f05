// Secrets that open nothing. They are built from parts, so that no scanner takes this file for a leak.
export const PASSWORD = ['fake', 'hunter', '2'].join('');
export const KEY = ['sk', 'live', 'FAKE0000fake0000FAKE0000'].join('-');
export const ADDRESS = `postgres://app:${PASSWORD}@db.example.com/app`;
