import { expect, test } from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { useIde } from '../fixtures/ide';
import { checkSearch, checkTerminal } from '../fixtures/smoke-checks';

const pageRequests: string[] = [];
const registryRequests: string[] = [];
const registry = createServer((request, response) => {
    registryRequests.push(request.url);
    response.setHeader('content-type', 'application/json').end('{"extensions":[]}');
});

const ide = useIde({
    plugins: true,
    settings: { 'workbench.startupEditor': 'welcomePage' },
    files: {
        'src/total.ts': 'export const total: number = \'needle\';\n',
        'main.py': 'def greet():\n    return "hello"\n',
        'notes.md': '# Rendered heading\n',
        // Each of these makes a stock Theia go online.
        'package.json': '{ "$schema": "https://schemas.example.invalid/package", "dependencies": { "lodash": "4" } }\n',
        'index.js': 'require(\'lodash\');\n',
        '.vscode/extensions.json': '{ "recommendations": ["example.recommended"] }\n'
    },
    async prepare({ page, home, options }) {
        await new Promise<void>(resolve => registry.listen(0, '127.0.0.1', resolve).unref());
        page.context().on('request', request => pageRequests.push(request.url()));
        page.on('websocket', socket => pageRequests.push(socket.url()));
        options.env = {
            VSX_REGISTRY_URL: `http://127.0.0.1:${registry.address()['port']}`,
            NODE_OPTIONS: `--require ${JSON.stringify(path.join(__dirname, '../fixtures/record-connections.cjs'))}`,
            ZID_TEST_CONNECTIONS: path.join(home, 'connections')
        };
        writeFileSync(options.env.ZID_TEST_CONNECTIONS, '');
    }
});

test('opens under its own name and icon, with the welcome page and the explorer', async () => {
    await expect(ide.page).toHaveTitle(/zid$/);
    await expect(ide.page.locator('link[rel=icon]')).toHaveAttribute('href', /^data:image\/svg/);
    await expect(ide.page.locator('.zid-welcome')).toContainText('wholly on your own computer');
    await expect(ide.page.locator('.zid-welcome-action')).toHaveCount(3);
    await expect(ide.page.locator('#files')).toContainText('main.py');
});

test('colours source code', async () => {
    const editor = await ide.openFile('main.py');
    const colours = () => editor.locator('.view-line span span').evaluateAll(spans => new Set(spans.map(span => span.className)).size);
    await expect.poll(colours).toBeGreaterThan(3);
});

test('lists the TypeScript service\'s problems', async () => {
    for (const file of ['package.json', 'index.js', 'src/total.ts']) {
        await ide.openFile(file);
    }
    await ide.command('problemsView:toggle');
    await expect(ide.page.locator('#problems')).toContainText('Type \'string\' is not assignable to type \'number\'');
});

test('shows a changed file in the Git view', async () => {
    ide.write('added.txt', 'new\n');
    await ide.command('scmView:toggle');
    await expect(ide.page.locator('#scm-view')).toContainText('added.txt');
});

test('searches the workspace', () => checkSearch(ide, 'needle', 'total.ts'));

test('runs a command in the terminal', () => checkTerminal(ide));

test('shows a plugin\'s webview', async () => {
    await ide.openFile('notes.md');
    await ide.command('markdown.showPreview');
    const preview = ide.page.frameLocator('iframe.webview').frameLocator('#active-frame');
    await expect(preview.getByRole('heading')).toHaveText('Rendered heading');
});

test('has contacted no other host through all this', () => {
    const hosts = pageRequests.filter(url => /^(http|ws)/.test(url)).map(url => new URL(url).hostname.replace(/^.*\.webview\./, ''));
    expect(new Set(hosts)).toEqual(new Set(['localhost']));
    expect(readFileSync(ide.options.env.ZID_TEST_CONNECTIONS, 'utf8')).toBe('');
    expect(registryRequests).toEqual([]);
});

test('asks the extension registry once the user opens the extensions view', async () => {
    await ide.command('vsxExtensions.toggle');
    await expect.poll(() => registryRequests.join()).toContain('example.recommended');
});
