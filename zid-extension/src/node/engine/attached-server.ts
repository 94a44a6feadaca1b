import { setTimeout as delay } from 'node:timers/promises';
import { AuthenticationError } from 'openai';
import type { Stop } from '../../common/agent/chat-model';
import { FaultError } from '../../common/protocol/engine-fault';
import type { EngineListener } from './engine-listener';
import { LlamaClient } from './llama-client';
import { rootCause } from './root-cause';

const CHECK_EVERY_MS = 5000;

/** Follows a llama-server that someone else runs. */
export class AttachedServer {
    private client?: LlamaClient;

    constructor(private readonly url: string, private readonly key: string | undefined, private readonly listener: EngineListener) {
        if (!/^https?:$/.test(URL.parse(url)?.protocol ?? '')) {
            throw new FaultError('bad-url', url);
        }
    }

    /** Runs until aborted. */
    async run(signal: AbortSignal): Promise<void> {
        this.listener.onNotReady({ state: 'initializing' });
        for (;;) {
            await this.check(signal);
            await delay(CHECK_EVERY_MS, undefined, { signal });
        }
    }

    private async check(signal: AbortSignal): Promise<void> {
        const { origin, host } = new URL(this.url);
        try {
            if (this.client) {
                return await this.client.checkHealth(signal);
            }
            const client = new LlamaClient({ url: this.url, key: this.key, log: line => this.listener.log(line) });
            const traits = await client.traits(signal);
            this.client = client;
            this.listener.onReady({ client, traits, device: { kind: 'attached', host }, review: stop => this.review(stop, signal) });
        } catch (error) {
            this.client = undefined;
            if (!signal.aborted) {
                this.listener.log(`${origin}: ${rootCause(error)}`);
                const kind = error instanceof AuthenticationError ? 'wrong-key' : 'unreachable';
                this.listener.onNotReady({ state: 'failed', fault: { kind, detail: origin } });
            }
        }
    }

    private async review(stop: Stop, signal: AbortSignal): Promise<Stop> {
        if (stop.reason === 'error') {
            await this.check(signal);
        }
        return stop;
    }
}
