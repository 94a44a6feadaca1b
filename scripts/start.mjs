import { launch, readOptions } from '../browser-app/bin/launcher.js';
import { buildBrowserApp } from './build.mjs';
import { ensureDependencies } from './dependencies.mjs';
import { leaveNpm, typedIn } from './leave-npm.mjs';

const options = readOptions(process.argv.slice(2), typedIn);
ensureDependencies();
await buildBrowserApp();
leaveNpm();
// A signal to npm ends only the shell in between. Told of that shell, the backend ends with it.
process.env.THEIA_PARENT_PID = String(process.ppid);
await launch(options);
