/** Joins the work that is running under `key`, or starts it. No result is kept, so none can grow stale. */
export function sharedWhileRunning<T>(running: Map<string, Promise<T>>, key: string, start: () => Promise<T>): Promise<T> {
    const work = running.get(key) ?? start().finally(() => running.delete(key));
    running.set(key, work);
    return work;
}
