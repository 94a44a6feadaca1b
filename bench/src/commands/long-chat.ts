import { readFile } from 'node:fs/promises';
import * as path from 'node:path';
import { LlamaClient } from 'zid-extension/lib/node/engine/llama-client';
import { agentOn, NEVER } from '../agents/zid-in-process';
import { withEngine } from '../engine/bench-engine';
import { promptTokens } from '../engine/engine-address';
import { Exchange, totalOf } from '../engine/exchange';
import { describeIdentity } from '../engine/identity';
import { RereadCounter } from '../engine/reread-counter';
import { BENCH } from '../folders';
import { count, Options } from '../options';
import { publish } from '../report/run-folder';
import { figure, table } from '../report/tables';
import { Transcript } from '../report/transcript';
import { Workspace } from '../tasks/workspace';

const NOTHING = { read: 0, twice: 0 };

/** One long chat, with the two pauses in which the IDE has the engine read ahead: between turns, and before Enter. */
export async function measureLongChat(options: Options): Promise<void> {
    const chat: { package: string; prompts: string[] } = JSON.parse(await readFile(path.join(BENCH, 'long-chat.json'), 'utf8'));
    const prompts = chat.prompts.slice(0, count(options, 'turns'));
    const limit = count(options, 'limit');
    await withEngine(options, ({ address, identity, meter }) => Workspace.use(chat, async workspace => {
        const agent = await agentOn(workspace, new LlamaClient({ url: meter.url }), options.guide);
        const counter = new RereadCounter();
        const log: Exchange[] = [];
        const settle = async (): Promise<typeof NOTHING> => {
            const exchanges = (await meter.take()).filter(({ cached, read }) => cached + read > 0);
            let twice = 0;
            for (const { request, reply, cached } of exchanges) {
                const prompt = await promptTokens(address, request);
                twice += counter.count(prompt, cached);
                counter.remember(prompt);
                counter.remember(await promptTokens(address, { prompt: reply }));
            }
            log.push(...exchanges);
            return { read: totalOf(exchanges).read, twice };
        };
        const totals = { 'between turns': NOTHING, 'while the user types': NOTHING, 'after Enter': NOTHING };
        const book = async (phase: keyof typeof totals): Promise<string> => {
            const { read, twice } = await settle();
            totals[phase] = { read: totals[phase].read + read, twice: totals[phase].twice + twice };
            return `${phase} ${read} (${twice} twice)`;
        };
        for (const [index, text] of prompts.entries()) {
            await agent.warm(undefined, NEVER);
            const idle = await book('between turns');
            await agent.warm({ text }, NEVER);
            const typing = await book('while the user types');
            const { outcome } = await agent.send({ text }, meter.allow(limit));
            console.log(`${index + 1}. ${text} [${outcome}] read ${idle}, ${typing}, ${await book('after Enter')}`);
        }
        publish(options, `\nA chat of ${prompts.length} turns; repeats 1; ${describeIdentity(identity)}`, table([
            ['read', 'tokens', 'of those, read or written before'],
            ...Object.entries(totals).map(([phase, { read, twice }]) => [phase, String(read), `${twice} (${figure(100 * twice / read)}%)`])
        ])).write('requests.txt', new Transcript().ofRequests(log));
    }));
}
