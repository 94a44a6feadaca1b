import { expect, test } from '@playwright/test';
import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { Ide, useIde } from '../fixtures/ide';
import { CHECKOUT, FRESH_INSTALL, npm, pack, temporaryFolder } from '../fixtures/packages';
import { BREAKING_EDIT, checkBreakingEdit, checkChatTurn, checkSearch, checkTerminal, SMOKE_FILES } from '../fixtures/smoke-checks';

const SOURCES = {
    'a package': (folder: string) => pack('.', folder),
    'a Git URL': () => `git+${pathToFileURL(CHECKOUT)}`
};

for (const [origin, source] of Object.entries(SOURCES)) {
    test.describe(`installed from ${origin}`, () => {
        test.skip(origin === 'a Git URL' && !FRESH_INSTALL, '`npm run test:installed` builds the last commit from nothing.');
        let prefix: string;

        test.beforeAll(() => {
            test.setTimeout(0);
            prefix = temporaryFolder();
            npm(prefix, 'install', '--global', `--prefix=${prefix}`, source(prefix));
            ide.launcher = path.join(prefix, 'bin/zid');
        });
        const ide = useIde(new Ide({ files: SMOKE_FILES, plugins: true }));
        test.afterAll(() => rmSync(prefix, { recursive: true }));

        test('zid opens the folder, with plugins, search, terminal and chat', async () => {
            const editor = await ide.openFile('count.js');
            await checkSearch(ide, 'needle', 'count.js');
            await checkTerminal(ide);
            await checkChatTurn(ide);
            // Only the TypeScript service marks errors.
            await expect(editor.locator('.squiggly-error').first()).toBeAttached();
        });

        test('zid-agent runs a task', async () => {
            ide.git('checkout', '--quiet', '.');
            ide.engine.reply({ calls: [{ name: 'search', args: { query: 'needle' } }] }, BREAKING_EDIT, 'Changed.');
            const args = ['--engine-url', ide.engine.url, '--approve', 'all', '--guide', 'off', 'Change the count.'];
            const { stdout } = await promisify(execFile)(path.join(prefix, 'bin/zid-agent'), args, { cwd: ide.workspace, env: ide.environment() });
            expect(stdout).toContain('Changed.');
            expect(ide.engine.chats.at(-2).body.messages.at(-1).content).toContain('A needle.');
            checkBreakingEdit(ide.engine, ide.read('count.js'));
        });
    });
}
