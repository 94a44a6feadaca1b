export interface Tokens {
    cached: number;
    read: number;
    written: number;
}

export interface WireMessage {
    role: string;
    content?: unknown;
    tool_calls?: unknown;
}

export interface WireRequest {
    messages?: WireMessage[];
    prompt?: string;
    tools?: unknown[];
    grammar?: string;
    stream?: boolean;
}

/** One request that made the model work, and what came back. */
export interface Exchange extends Tokens {
    request: WireRequest;
    reply: string;
}

interface WireReply {
    content?: string;
    tool_calls?: { function?: { name?: string; arguments?: string } }[];
}

export interface Chunk {
    timings?: { cache_n: number; prompt_n: number; predicted_n: number };
    prompt_progress?: { cache: number; processed: number };
    choices?: { delta?: WireReply; message?: WireReply }[];
    content?: string;
}

/** Takes in one piece of a stream, or a whole reply. Each piece's counts are totals so far, so a cancelled request counts too. */
export function absorb(exchange: Exchange, { timings, prompt_progress: progress, choices, content }: Chunk): void {
    if (progress) {
        Object.assign(exchange, { cached: progress.cache, read: progress.processed - progress.cache });
    } else if (timings) {
        Object.assign(exchange, { cached: timings.cache_n, read: timings.prompt_n, written: timings.predicted_n });
    }
    const piece = choices?.[0]?.delta ?? choices?.[0]?.message ?? { content };
    const calls = (piece.tool_calls ?? []).map(call => (call.function?.name ?? '') + (call.function?.arguments ?? ''));
    exchange.reply += (piece.content ?? '') + calls.join('');
}

export function totalOf(counts: Tokens[]): Tokens {
    const total = (key: keyof Tokens): number => counts.reduce((sum, count) => sum + count[key], 0);
    return { cached: total('cached'), read: total('read'), written: total('written') };
}
