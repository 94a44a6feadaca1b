import { Mutex } from 'async-mutex';

/** Gives the engine's one slot to one request at a time, in the order in which they came. Real requests push warm-ups out. */
export class RequestQueue {
    private readonly slot = new Mutex();
    private warmUps = new AbortController();

    run<T>(job: (signal: AbortSignal) => Promise<T>, signal: AbortSignal): Promise<T> {
        this.warmUps.abort();
        this.warmUps = new AbortController();
        return this.enqueue(job, signal);
    }

    runWarmUp<T>(job: (signal: AbortSignal) => Promise<T>, signal: AbortSignal): Promise<T> {
        return this.enqueue(job, AbortSignal.any([signal, this.warmUps.signal]));
    }

    /** Rejects at once on an abort, also while the job still waits. */
    private enqueue<T>(job: (signal: AbortSignal) => Promise<T>, signal: AbortSignal): Promise<T> {
        return unlessAborted(this.slot.runExclusive(() => {
            signal.throwIfAborted();
            return job(signal);
        }), signal);
    }
}

export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
        const onAbort = (): void => reject(signal.reason);
        signal.addEventListener('abort', onAbort);
        promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', onAbort));
        if (signal.aborted) {
            onAbort();
        }
    });
}
