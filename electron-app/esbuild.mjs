import esbuild from 'esbuild';
import { readFile } from 'node:fs/promises';
import { browserOptions } from './gen-esbuild.browser.mjs';
import { electronOptions } from './gen-esbuild.electron.mjs';
import { nodeOptions } from './gen-esbuild.node.mjs';

const UNPACKED_FOLDER = '__dirname.replace("app.asar", "app.asar.unpacked")';

/** Only Electron can read from its archive, so ripgrep and the shell's start-up scripts are used from beside it. */
const outsideArchive = {
    name: 'outside-archive',
    setup(build) {
        build.onLoad({ filter: /@vscode[\\/]ripgrep[\\/]lib[\\/]index\.js$/ }, () => ({
            contents: `export const rgPath = require("path").join(${UNPACKED_FOLDER}, "native", "rg${process.platform === 'win32' ? '.exe' : ''}");`
        }));
        build.onLoad({ filter: /shell-integration-injector\.js$/ }, async ({ path }) => ({
            contents: (await readFile(path, 'utf8')).replaceAll('__dirname', UNPACKED_FOLDER)
        }));
    }
};

/** The check of the bundle goes without this module, since compiling it needs X11's headers. */
const withoutKeymap = {
    name: 'without-keymap',
    setup: build => build.onResolve({ filter: /build\/Release\/keymapping$/ }, () => ({ external: true }))
};

nodeOptions.plugins.unshift(outsideArchive, ...process.argv.includes('--check') ? [withoutKeymap] : []);
for (const options of [browserOptions, nodeOptions, electronOptions]) {
    await esbuild.build(options);
}
