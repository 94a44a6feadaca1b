import { buildDesktopApp, DESKTOP_APP } from './desktop-app.mjs';
import { npm } from './run.mjs';

// Fetched here rather than listed as a dependency, since only those who package need its hundreds of packages.
const BUILDER = 'electron-builder@26.18.1';

await buildDesktopApp();
npm(['exec', '--yes', '--', BUILDER, '--config=electron-builder.cjs', '--publish=never', ...process.argv.slice(2)], { cwd: DESKTOP_APP });
