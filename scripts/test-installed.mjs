import { buildBrowserApp } from './build.mjs';
import { ensureDependencies } from './dependencies.mjs';
import { COMPILERS, TEST_TOOLS } from './system-packages.mjs';
import { Tally } from './tally.mjs';

const tally = new Tally();
ensureDependencies({ ...COMPILERS, ...TEST_TOOLS });
await buildBrowserApp();
process.env.ZID_FRESH_INSTALL = '1';
tally.mocha('scripts', '*.slow-spec.mjs');
tally.playwright('tests/installed', ...process.argv.slice(2));
tally.finish();
