import { buildDesktopApp, DESKTOP_APP } from './desktop-app.mjs';
import { leaveNpm, typedIn } from './leave-npm.mjs';
import { run, succeeds } from './run.mjs';

await buildDesktopApp();
const { default: electron } = await import('electron');
leaveNpm();
// Chromium's sandbox starts neither as root, nor where only installed programs may make user namespaces, as on Ubuntu 24.04.
const lacksSandbox = process.platform === 'linux' && (process.getuid() === 0 || !succeeds('unshare', ['-Ur', 'true'], { stdio: 'ignore' }));
run(electron, [DESKTOP_APP, ...process.argv.slice(2), ...lacksSandbox ? ['--no-sandbox'] : []], { cwd: typedIn });
