import { expect, test } from '@playwright/test';
import path from 'node:path';
import { answers, putFakeServer, putFile } from '../../zid-extension/test/engine-folders';
import { BundledIde, PACKAGED, PackagedIde } from '../fixtures/desktop';
import { Ide, IdeOptions, useIde } from '../fixtures/ide';
import { checkChatTurn, checkSearch, checkTerminal, SMOKE_FILES } from '../fixtures/smoke-checks';
import { ChatPage } from '../pages/chat';
import config from '../playwright.config';

/** The stand-in for llama-server is a script, which Windows cannot start. */
const STARTS_ENGINE = process.platform !== 'win32';

// Electron lets a page from a file call any address.
test.use({ launchOptions: { ...config.use.launchOptions, args: [...config.use.launchOptions.args, '--disable-web-security'] } });

const options = (): IdeOptions => ({
    files: SMOKE_FILES,
    plugins: true,
    attach: !STARTS_ENGINE,
    settings: { 'application.confirmExit': 'never' },
    prepare(ide) {
        ide.options.env = {
            LLAMA_SERVER_PATH: putFakeServer(path.join(ide.home, 'engine'), { port: Number(new URL(ide.engine.url).port) }),
            LLAMA_MODEL_PATH: putFile(path.join(ide.home, 'model.gguf'))
        };
    }
});

function smokeTests(ide: Ide) {
    test('opens a window on the folder', async () => {
        await expect(ide.page).toHaveTitle(/zid$/);
        await expect(ide.page.locator('#files')).toContainText('count.js');
    });

    test('has the built-in plugins', () => expect(ide.page.locator('#theia-statusBar')).toContainText('main'));

    test('searches the workspace', () => checkSearch(ide, 'needle', 'count.js'));

    test('runs a command in the terminal', () => checkTerminal(ide));

    test('runs a chat turn', () => checkChatTurn(ide));

    test('ends the engine on quit', async () => {
        test.skip(!STARTS_ENGINE, 'No engine was started.');
        const server = ide.options.env.LLAMA_SERVER_PATH;
        await new ChatPage(ide.app).waitForEngine();
        expect(await answers(server)).toBe(true);
        await ide.quit();
        await expect.poll(() => answers(server)).toBe(false);
    });
}

test.describe('the packaged app', () => {
    test.skip(!PACKAGED && !process.env.ZID_PACKAGED, 'There is no packaged desktop app. `npm run package` makes one.');
    const ide = new PackagedIde(options());
    test.beforeAll(() => {
        expect(PACKAGED, 'the program in electron-app/dist').toBeDefined();
        return ide.start(undefined);
    });
    test.afterAll(() => PACKAGED && ide.stop());
    smokeTests(ide);
});

test.describe('the desktop app\'s bundles, without Electron', () => smokeTests(useIde(new BundledIde(options()))));
