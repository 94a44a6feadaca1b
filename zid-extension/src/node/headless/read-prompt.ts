import { nls } from '@theia/core/lib/common/nls';
import { addAbortSignal } from 'node:stream';
import { UsageError } from './exit-codes';
import type { Streams } from './terminal';

/** Far more than any context holds; it only keeps an endless pipe from filling the memory. */
const MOST_CHARACTERS = 1_000_000;

export async function readPrompt(words: string[], stdin: Streams['stdin'], signal: AbortSignal): Promise<string> {
    const parts = words.length === 0 && !stdin.isTTY ? ['-'] : words;
    const input = parts.includes('-') ? await readAll(stdin, signal) : '';
    const prompt = parts.map(word => word === '-' ? `\n${input}\n` : word).join(' ').trim();
    if (!prompt) {
        throw new UsageError(nls.localize('zid/headless/noPrompt', 'Give a prompt, for example: zid-agent "What does this project do?"'));
    }
    return prompt;
}

async function readAll(stdin: Streams['stdin'], signal: AbortSignal): Promise<string> {
    let text = '';
    for await (const piece of addAbortSignal(signal, stdin).setEncoding('utf8')) {
        text += piece;
        if (text.length > MOST_CHARACTERS) {
            throw new UsageError(nls.localize('zid/headless/longPrompt', 'Standard input has more than {0} characters.', MOST_CHARACTERS));
        }
    }
    return text.replaceAll('\r\n', '\n');
}
