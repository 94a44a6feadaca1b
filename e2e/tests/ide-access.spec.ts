import { expect, test } from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import { IncomingMessage, request } from 'node:http';
import { join } from 'node:path';
import { Backend } from '../fixtures/backend';
import { useIde } from '../fixtures/ide';

const ide = useIde({
    scripted: false,
    args: ['--ai=off'],
    settings: { 'security.workspace.trust.enabled': true, 'workbench.startupEditor': 'welcomePage' },
    files: { 'README.md': '# Example\n' },
    prepare({ workspace }) {
        const selfTrust = { 'security.workspace.trust.enabled': false, 'security.workspace.trust.trustedFolders': [`file://${workspace}`] };
        ide.write('.theia/settings.json', JSON.stringify(selfTrust));
    }
});

const SOCKET = '/socket.io/?EIO=4&transport=websocket';
const POLLING = '/socket.io/?EIO=4&transport=polling';
const UPGRADE = { 'connection': 'Upgrade', 'upgrade': 'websocket', 'sec-websocket-version': '13', 'sec-websocket-key': 'AAAAAAAAAAAAAAAAAAAAAA==' };

let address: URL;
let cookie: string;

function get(path: string, headers = {}) {
    return new Promise<IncomingMessage>((resolve, reject) => {
        const answered = response => {
            resolve(response);
            response.socket.destroy();
        };
        request({ host: '127.0.0.1', port: address.port, path, headers, agent: false })
            .on('response', answered).on('upgrade', answered).on('error', reject).end();
    });
}

const status = async (path: string, headers = {}) => (await get(path, headers)).statusCode;

test.beforeAll(async () => {
    address = new URL(await ide.backend.address);
    cookie = (await get(`/${address.search}`)).headers['set-cookie'][0];
});

test('listens on loopback only', async () => {
    await expect.poll(() => ide.backend.log).toContain(`listening on http://127.0.0.1:${address.port}`);
});

test('trades the printed token for a cookie that scripts cannot read', async () => {
    expect(cookie).toMatch(/HttpOnly; SameSite=Strict/);
    await expect(ide.page).not.toHaveURL(/token/);
    expect(await status('/', { cookie })).toBe(200);
    expect(await status(SOCKET, { ...UPGRADE, cookie })).toBe(101);
});

test('gives nothing, not even a cookie, to a request without the token', async () => {
    for (const path of ['/', '/bundle.js', '/files/?uri=file:///', '/?token=', '/?token=wrong', '/?token[]=x']) {
        const response = await get(path);
        expect([path, response.statusCode, response.headers['set-cookie']]).toEqual([path, 401, undefined]);
    }
    const stale = cookie.replace(/=[^;]+/, '=stale');
    expect(await status('/', { cookie: stale })).toBe(401);
    expect(await status(SOCKET, UPGRADE)).toBe(400);
    expect(await status(SOCKET, { ...UPGRADE, cookie: stale })).toBe(400);
    expect(await status(POLLING)).toBe(403);
});

test('refuses a foreign Host or Origin even with the token', async () => {
    for (const foreign of [{ host: 'example.invalid' }, { host: 'localhost.example.invalid' }, { origin: 'http://localhost:1' }]) {
        expect(await status(`/${address.search}`, { cookie, ...foreign })).toBe(403);
        expect(await status(SOCKET, { ...UPGRADE, cookie, ...foreign })).toBe(400);
    }
});

test('serves a webview\'s host its empty frame and nothing else', async () => {
    const host = `one.webview.localhost:${address.port}`;
    expect(await status('/webview/index.html', { host })).toBe(200);
    for (const path of ['/', '/bundle.js', '/webview/../bundle.js']) {
        expect(await status(path, { host, cookie })).toBe(403);
    }
});

test('asks whether to trust a folder, whatever that folder\'s settings say', async () => {
    await ide.page.getByRole('button', { name: 'No, I don\'t trust the authors' }).click();
    await expect(ide.page.locator('#theia-statusBar')).toContainText('Restricted Mode');
});

test('offers no agent on the welcome page with --ai=off', async () => {
    await expect(ide.page.locator('.zid-welcome')).toContainText('Open Workspace');
    await expect(ide.page.locator('.zid-welcome-action')).toHaveCount(0);
});

test('prints only the address with the token, and opens it in the user\'s browser', async () => {
    test.skip(process.platform !== 'linux', 'The stand-in for the browser is an xdg-open.');
    const opened = join(ide.home, 'opened');
    writeFileSync(join(ide.home, 'xdg-open'), `#!/bin/sh\nprintf %s "$1" > "${opened}"\n`, { mode: 0o755 });
    writeFileSync(opened, '');
    const second = new Backend([ide.launcher, '--ai=off', '--port=0'], { ...ide.environment(), PATH: `${ide.home}:${process.env.PATH}` });
    try {
        await expect.poll(() => readFileSync(opened, 'utf8')).toBe(await second.address);
        expect(new URL(await second.address).search).not.toBe(address.search);
        expect(second.log).toMatch(/^zid is running/);
    } finally {
        await second.stop();
    }
});
