import { expect, test } from '@playwright/test';
import { Ide, useIde } from '../../e2e/fixtures/ide';
import { ChatPage } from '../../e2e/pages/chat';
import { thisComputer } from '../src/engine/identity';
import { publish } from '../src/report/run-folder';
import { median } from '../src/report/summary';
import { figure, table } from '../src/report/tables';

const options = JSON.parse(process.env.ZID_BENCH_OPTIONS!);

/** The same clock in this process and in the page. */
const now = () => performance.timeOrigin + performance.now();

class TimedIde extends Ide {
    startTime: number;

    protected createBackend() {
        this.startTime = now();
        return super.createBackend();
    }
}

const ide = useIde(new TimedIde({ files: { 'index.js': 'export const limit = 5;\n' }, plugins: true }));

test('timings, on a scripted engine', async () => {
    const chat = new ChatPage(ide);
    const times = { start: [], enter: [], paint: [] };
    for (let repeat = 0; repeat < options.repeats; repeat++) {
        times.start.push(await startToEditable());
        await chat.waitForEngine();
        for (let turn = 0; turn < 5; turn++) {
            ide.engine.reset();
            ide.engine.reply({ text: 'It is', hold: 'after', rest: ' five.' });
            times.enter.push(await enterToRequest(chat, `What is the limit in index.js? (${repeat}.${turn})`));
            times.paint.push(await tokenToPaint(chat, 'It is', 'five.'));
            await chat.waitForEnd();
        }
    }
    const conditions = `Medians; repeats ${options.repeats}; a scripted engine; device ${thisComputer()}`;
    publish({ name: options.name && `${options.name}-timings` }, conditions, table([
        ['', 'milliseconds'],
        ['start to editable', figure(median(times.start), 0)],
        ['Enter to request sent', figure(median(times.enter), 0)],
        ['token to paint', figure(median(times.paint), 0)]
    ]));
});

/** From starting the backend until a key typed into the editor that was left open shows. */
async function startToEditable() {
    await ide.openFile('index.js');
    await ide.restart();
    const editor = ide.page.locator('.theia-editor > .monaco-editor');
    await editor.click();
    await ide.page.keyboard.type('§');
    await editor.getByText('§').waitFor();
    const milliseconds = now() - ide.startTime;
    await ide.page.keyboard.press('Backspace');
    await ide.command('core.save');
    return milliseconds;
}

async function enterToRequest(chat: ChatPage, text: string) {
    await chat.type(text);
    const pressed = await ide.page.evaluateHandle(() => ({
        time: new Promise<number>(resolve =>
            addEventListener('keydown', event => resolve(performance.timeOrigin + event.timeStamp), { capture: true }))
    }));
    const before = ide.engine.requests.length;
    const sent = ide.engine.until(() => ide.engine.requests.slice(before).some(request => request.path.endsWith('/chat/completions'))).then(now);
    await ide.page.keyboard.press('Enter');
    return await sent - await pressed.evaluate(({ time }) => time);
}

async function tokenToPaint(chat: ChatPage, shown: string, held: string) {
    await expect(chat.part('answer')).toContainText(shown);
    const painted = await chat.lastTurn.evaluateHandle((turn, awaited) => ({
        time: new Promise<number>(resolve => new MutationObserver(() => {
            if (turn.textContent!.includes(awaited)) {
                // A timer set in an animation frame fires once that frame is painted.
                requestAnimationFrame(() => setTimeout(() => resolve(performance.timeOrigin + performance.now())));
            }
        }).observe(turn, { subtree: true, childList: true, characterData: true }))
    }), held);
    const released = now();
    ide.engine.release();
    return await painted.evaluate(({ time }) => time) - released;
}
