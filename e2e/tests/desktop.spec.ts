import { _electron, ElectronApplication, expect, test } from '@playwright/test';
import { TheiaApp } from '@theia/playwright';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { Ide } from '../fixtures/ide';
import { checkChatTurn, checkSearch, checkTerminal, SMOKE_FILES } from '../fixtures/smoke-checks';

const PACKAGED = ['linux-unpacked/zid', 'linux-arm64-unpacked/zid', 'win-unpacked/zid.exe', 'mac/zid.app/Contents/MacOS/zid',
    'mac-arm64/zid.app/Contents/MacOS/zid'].map(place => path.join(__dirname, '../../electron-app/dist', place)).find(existsSync);

class DesktopIde extends Ide {
    private electron: ElectronApplication;

    protected override async openWindow(_browser, workspace) {
        await this.prepareHome();
        this.electron = await _electron.launch({
            executablePath: PACKAGED,
            args: [...this.arguments(), `--electronUserData=${path.join(this.home, 'electron')}`],
            env: { ...this.environment(), THEIA_ELECTRON_NO_EARLY_WINDOW: '1' }
        });
        this.page = await this.electron.firstWindow();
        this.app = new TheiaApp(this.page, workspace, true);
        await this.ready();
    }

    protected override async closeWindow() {
        await this.electron?.close();
    }
}

test.skip(!PACKAGED, 'There is no packaged desktop app. `npm run package` makes one.');

const ide = new DesktopIde({ files: SMOKE_FILES, plugins: true, settings: { 'application.confirmExit': 'never' } });
test.beforeAll(() => ide.start(undefined));
test.afterAll(() => ide.stop());

test('opens a window on the folder', async () => {
    await expect(ide.page).toHaveTitle(/zid$/);
    await expect(ide.page.locator('#files')).toContainText('count.js');
});

test('has the built-in plugins', () => expect(ide.page.locator('#theia-statusBar')).toContainText('main'));

test('searches the workspace', () => checkSearch(ide, 'needle', 'count.js'));

test('runs a command in the terminal', () => checkTerminal(ide));

test('runs a chat turn', () => checkChatTurn(ide));
