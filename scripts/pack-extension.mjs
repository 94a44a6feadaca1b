// npm runs this before it packs zid-extension.
import { copyFileSync } from 'node:fs';
import { compile, TSC } from './build.mjs';
import { ensureDependencies } from './dependencies.mjs';
import { inRoot, node } from './run.mjs';
import { whenStale } from './when-stale.mjs';

ensureDependencies();
await compile('zid-extension');
// Playwright does not compile TypeScript that lies in node_modules.
await whenStale(inRoot('zid-extension/playwright'), [inRoot('e2e/pages')], () => node([TSC, '--project', 'e2e/pages']));
copyFileSync(inRoot('LICENSE'), inRoot('zid-extension/LICENSE'));
