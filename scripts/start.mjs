import { launch, readOptions } from '../browser-app/bin/launcher.js';
import { buildBrowserApp } from './build.mjs';
import { ensureDependencies } from './dependencies.mjs';

// npm moves to the checkout before it runs a script, but relative paths mean the folder where the user typed them.
const typedIn = process.env.INIT_CWD ?? process.cwd();
const options = readOptions(process.argv.slice(2), typedIn);
ensureDependencies();
await buildBrowserApp();
process.chdir(typedIn);
// The IDE's terminals inherit this environment, and there npm's variables would tie every `npm` to the checkout.
for (const name of Object.keys(process.env).filter(candidate => /^(npm_|INIT_CWD$)/.test(candidate))) {
    delete process.env[name];
}
process.env.PATH = process.env.PATH.replace(/^.*?node-gyp-bin[:;]/, '');
await launch(options);
