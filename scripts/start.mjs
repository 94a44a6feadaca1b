import { launch, readOptions } from '../browser-app/bin/launcher.js';
import { buildBrowserApp } from './build.mjs';
import { ensureDependencies } from './dependencies.mjs';
import { leaveNpm, typedIn } from './leave-npm.mjs';

const options = readOptions(process.argv.slice(2), typedIn);
ensureDependencies();
await buildBrowserApp();
leaveNpm();
await launch(options);
