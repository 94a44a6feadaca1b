import { buildBrowserApp, TSC } from './build.mjs';
import { ensureDependencies } from './dependencies.mjs';
import { bundleWithoutElectron } from './desktop-app.mjs';
import { inRoot } from './run.mjs';
import { TEST_TOOLS } from './system-packages.mjs';
import { Tally } from './tally.mjs';

const tally = new Tally();
ensureDependencies(TEST_TOOLS);
await buildBrowserApp();
await bundleWithoutElectron();
tally.check('Lint and layer rule', [inRoot('node_modules/eslint/bin/eslint.js'), '--max-warnings=0']);
tally.check('Types of the bench', [TSC, '--project', 'bench', '--noEmit']);
tally.mocha('zid-extension', 'src/**/*.spec.{ts,tsx}');
tally.mocha('bench', 'src/**/*.spec.ts');
tally.mocha('scripts', '*.spec.mjs');
tally.playwright();
tally.finish();
