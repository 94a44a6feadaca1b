import { setTimeout as delay } from 'node:timers/promises';
import OpenAI, { APIError, type ClientOptions } from 'openai';
import { Agent, fetch } from 'undici';

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const LOADING_POLL_MS = 200;

/** HTTP to one llama-server: direct, never timed out, and patient while the model loads. */
export class LlamaHttp {
    private readonly client: OpenAI;

    constructor(url: string, key?: string) {
        // A dispatcher of our own, because the global one may use a proxy and gives up after five minutes.
        const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
        // In place of the client's, which include what the user's OPENAI_* variables hold for other servers.
        const headers = { 'content-type': 'application/json', ...key && { authorization: `Bearer ${key}` } };
        const send: typeof fetch = (address, init) => fetch(address, { ...init, headers, dispatcher, redirect: 'error' });
        this.client = new OpenAI({
            baseURL: url.replace(/(\/v1)?\/*$/, ''),
            apiKey: 'unused',
            logLevel: 'off',
            timeout: LONGEST_TIMER_MS,
            maxRetries: 0,
            fetch: send as unknown as ClientOptions['fetch']
        });
    }

    get<T>(path: string, signal: AbortSignal): Promise<T> {
        return whenLoaded(own => this.client.get<T>(path, { signal: own }), signal);
    }

    post<T>(path: string, body: object, signal: AbortSignal): Promise<T> {
        return whenLoaded(own => this.client.post<T>(path, { body, signal: own }), signal);
    }

    /** An abort ends the iteration without an error. */
    stream<T>(path: string, body: object, signal: AbortSignal): Promise<AsyncIterable<T>> {
        return whenLoaded(own => this.client.post<AsyncIterable<T>>(path, { body: { ...body, stream: true }, stream: true, signal: own }), signal);
    }
}

async function whenLoaded<T>(send: (signal: AbortSignal) => Promise<T>, signal: AbortSignal): Promise<T> {
    for (;;) {
        try {
            // The client leaves a listener on each signal that it gets, so it gets a short-lived one.
            return await send(AbortSignal.any([signal]));
        } catch (error) {
            if (!(error instanceof APIError && error.status === 503)) {
                throw error;
            }
            await delay(LOADING_POLL_MS, undefined, { signal });
        }
    }
}
