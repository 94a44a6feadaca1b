import { setImmediate } from 'node:timers/promises';

const BATCH_SIZE = 8;

/** In parallel, but with few files open at once, and with room for other work in between. */
export async function inBatches<T>(items: T[], action: (item: T) => unknown): Promise<void> {
    for (let start = 0; start < items.length; start += BATCH_SIZE) {
        await Promise.all(items.slice(start, start + BATCH_SIZE).map(action));
        await setImmediate();
    }
}
