import { jsonrepair } from 'jsonrepair';
import type { ToolCall } from './chat-model';

const WRAPPING = /<\/?tool_call>|```\w*/g;

export function newId(): string {
    return Date.now().toString(36) + Math.random().toString(36).slice(2, 10);
}

export function newCall(name: string, input: unknown): ToolCall {
    return { id: newId(), name, arguments: JSON.stringify(input) };
}

/** Whether a reply that begins like this could still turn out to be a call written as text. */
export function mayBecomeCall(start: string): boolean {
    const text = start.trimStart();
    return /^(\{|<tool_call>|```(json)?\s*(\{|$))/.test(text) || ['<tool_call>', '```json'].some(opener => opener.startsWith(text));
}

/**
 * The calls in a reply that consists of nothing but calls written as text, or that tags them as calls.
 * JSON amid prose is left alone: it may be an example that the user asked for.
 */
export function callsWrittenAsText(reply: string, isTool: (name: string) => boolean): ToolCall[] {
    const tagged = [...reply.matchAll(/<tool_call>([^]*?)<\/tool_call>/g)].map(match => match[1]);
    const bare = reply.trim().replace(new RegExp(`^(?:${WRAPPING.source})|(?:${WRAPPING.source})$`, 'g'), '').trim();
    const values = (tagged.length > 0 ? tagged : [bare]).flatMap(text => parseLeniently(text.trim()));
    const calls = values.flatMap(value => {
        const { name, arguments: input, parameters } = Object(value) as { name?: unknown; arguments?: unknown; parameters?: unknown };
        return typeof name === 'string' && isTool(name) ? [newCall(name, input ?? parameters ?? {})] : [];
    });
    return calls.length === values.length ? calls : [];
}

/** Mends quotes and commas, but never supplies a missing end: that would be guessing at content. */
function parseLeniently(text: string): unknown[] {
    if (!/^\{[^]*\}\s*\}$/.test(text)) {
        return [];
    }
    try {
        return [JSON.parse(jsonrepair(text))].flat();
    } catch {
        return [];
    }
}
