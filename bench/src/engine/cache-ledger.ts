import { Tokens } from './exchange';

/**
 * Keeps repeats honest. A long-lived engine may still hold a task's prompt from an earlier run, which no user would enjoy,
 * so the cache gets credit only for what this pass over the tasks has put there itself.
 */
export class CacheLedger {
    private readonly earlier: { prompt: number[]; written: number }[] = [];

    /** Records a request, and returns its counts with any unearned cache hit counted as read. */
    settle(prompt: number[], { cached, read, written }: Tokens): Tokens {
        const earned = Math.min(cached, Math.max(0, ...this.earlier.map(request => {
            const differsAt = request.prompt.findIndex((token, index) => token !== prompt[index]);
            return differsAt < 0 ? request.prompt.length + request.written : differsAt;
        })));
        this.earlier.push({ prompt, written });
        return { cached: earned, read: read + cached - earned, written };
    }
}
