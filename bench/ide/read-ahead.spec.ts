import { expect, test } from '@playwright/test';
import { cpSync } from 'node:fs';
import { useIde } from '../../e2e/fixtures/ide';
import { ChatPage } from '../../e2e/pages/chat';
import { withEngine } from '../src/engine/bench-engine';
import { describeIdentity } from '../src/engine/identity';
import { profileOf, programOf } from '../src/engine/profile';
import { publish } from '../src/report/run-folder';
import { table } from '../src/report/tables';
import { unpacked } from '../src/tasks/packages';

/** Longer than the chat waits before it reads ahead. */
const QUIET_MS = 3000;
/** An answer that goes on longer is stopped. */
const MOST_PIECES = 60;

const options = JSON.parse(process.env.ZID_BENCH_OPTIONS!);
let conditions: string;

const ide = useIde({
    scripted: false,
    async prepare() {
        test.setTimeout(0);
        conditions = await withEngine(options, async ({ identity }) => describeIdentity(identity));
        cpSync(await unpacked('retry@0.13.1'), ide.workspace, { recursive: true });
        if (options['engine-url']) {
            ide.options.env = { LLAMA_SERVER_URL: options['engine-url'], LLAMA_API_KEY: process.env.LLAMA_API_KEY };
            conditions += '; the engine kept running through the restart';
        } else {
            const profile = await profileOf(options);
            ide.options.env = { LLAMA_SERVER_PATH: programOf(profile, 'llama-server'), LLAMA_MODEL_PATH: profile.model };
            ide.options.settings = { 'zid.engine.extraArguments': profile.extraArguments };
        }
    }
});

test('tokens read after Enter, on a real engine', async () => {
    const rows = [
        ['the first question', await readAfterEnter('What is the default number of retries in lib/retry.js?')],
        ['a follow-up', await readAfterEnter('And what is the default factor?')]
    ];
    await ide.restart();
    rows.push(['the first question after a restart', await readAfterEnter('Which version does package.json have?')]);
    rows.push(['(the fixed prompt with every tool)', await fixedPromptTokens()]);
    publish({ name: options.name && `${options.name}-read-ahead` }, `Tokens read between Enter and the first token; repeats 1; ${conditions}`,
        table([['', 'tokens'], ...rows.map(row => row.map(String))]));
});

/** Types, pauses until the engine is idle, presses Enter and counts until the first word of the answer. */
async function readAfterEnter(question: string) {
    const chat = new ChatPage(ide);
    await watchModel();
    await chat.waitForEngine();
    await untilIdle();
    await chat.type(question);
    await untilIdle();
    await ide.page.evaluate(() => window['watched'].requests.length = 0);
    await ide.page.keyboard.press('Enter');
    await expect(chat.lastTurn).toContainText(question);
    const hasSaidEnough = ([view, most]) => view.dataset.busy === 'false' || window['watched'].requests.some(request => request.pieces > most);
    await ide.page.waitForFunction(hasSaidEnough, [await chat.view.elementHandle(), MOST_PIECES], { timeout: 0, polling: 250 });
    await ide.page.keyboard.press('Escape');
    await chat.waitForEnd();
    return ide.page.evaluate(() => {
        const { requests } = window['watched'];
        const answering = requests.findIndex(request => request.pieces > 0);
        return answering < 0 ? 'no answer' : requests.slice(0, answering + 1).reduce((sum, request) => sum + request.read, 0);
    });
}

function untilIdle() {
    const since = Date.now();
    return ide.page.waitForFunction(
        ([start, quiet]) => window['watched'].running === 0 && Date.now() - Math.max(start, window['watched'].ended) > quiet,
        [since, QUIET_MS], { timeout: 0, polling: 250 });
}

async function fixedPromptTokens() {
    return ide.page.evaluate(async () => {
        const { model, chatRequest: { messages, tools } } = window['watched'];
        const request = { purpose: 'chat', messages: [messages[0], { role: 'user', content: '' }], tools, maxTokens: 2 };
        const { usage } = await model.chat(request, () => undefined, new AbortController().signal);
        return usage.cached + usage.read;
    });
}

/** Notes what the window's `ChatModel` is asked. Class names do not survive minifying, so it is found by its methods. */
function watchModel() {
    return ide.page.evaluate(() => {
        if (window['watched']) {
            return;
        }
        const services = [...window['theia'].container._bindingDictionary.getMap().values()].flat().map(binding => binding.cache);
        const model = services.find(service => ['traits', 'chat', 'warm'].every(method => method in Object(service)));
        const watched = window['watched'] = { model, requests: [], running: 0, ended: 0, chatRequest: undefined };
        const { chat, warm } = model;
        const track = async (record, work) => {
            watched.requests.push(record);
            watched.running++;
            const result = await work;
            record.read = (result.usage ?? result).read;
            watched.running--;
            watched.ended = Date.now();
            return result;
        };
        model.warm = (prompt, signal) => {
            watched.chatRequest = prompt.tools?.length ? prompt : watched.chatRequest;
            return track({}, warm.call(model, prompt, signal));
        };
        model.chat = (request, onDelta, signal) => {
            const record = { pieces: 0 };
            return track(record, chat.call(model, request, delta => {
                record.pieces += delta.type === 'text' && ['chat', 'answer'].includes(request.purpose) ? 1 : 0;
                onDelta(delta);
            }, signal));
        };
    });
}
