import { buildDesktopApp, DESKTOP_APP } from './desktop-app.mjs';
import { leaveNpm, typedIn } from './leave-npm.mjs';
import { run } from './run.mjs';

await buildDesktopApp();
const { default: electron } = await import('electron');
leaveNpm();
// Chromium's sandbox does not start as root.
const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
run(electron, [DESKTOP_APP, ...process.argv.slice(2), ...sandbox], { cwd: typedIn });
