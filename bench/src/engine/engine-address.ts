import { Agent, Dispatcher, request } from 'undici';
import { WireRequest } from './exchange';

export interface EngineAddress {
    url: string;
    key?: string;
}

const withoutTimeouts = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

export function send({ url, key }: EngineAddress, route: string, body?: object, signal?: AbortSignal): Promise<Dispatcher.ResponseData> {
    return request(url.replace(/(\/v1)?\/?$/, '') + route, {
        method: body ? 'POST' : 'GET',
        headers: { 'content-type': 'application/json', ...key && { authorization: `Bearer ${key}` } },
        body: body && JSON.stringify(body),
        dispatcher: withoutTimeouts,
        reset: true,
        signal
    });
}

export async function ask<T>(engine: EngineAddress, route: string, body?: object): Promise<T> {
    const reply = await send(engine, route, body);
    if (reply.statusCode !== 200) {
        throw new Error(`The engine answered ${route} with ${reply.statusCode}: ${await reply.body.text()}`);
    }
    return await reply.body.json() as T;
}

/** The tokens that the engine makes of a request's prompt. Costs no model time. */
export async function promptTokens(engine: EngineAddress, wire: WireRequest): Promise<number[]> {
    const content = wire.prompt ?? (await ask<{ prompt: string }>(engine, '/apply-template', wire)).prompt;
    return (await ask<{ tokens: number[] }>(engine, '/tokenize', { content, add_special: true })).tokens;
}
