import { existsSync, readFileSync } from 'node:fs';
import { inRoot, node, npm, npmSucceeds } from './run.mjs';
import { COMPILERS, ensureSystemPackages } from './system-packages.mjs';

/** Installs the npm packages, and first the system packages that they and the caller need. */
export function ensureDependencies(systemPackages = {}) {
    const installed = matchesLockFile();
    const compiled = installed && existsSync(inRoot('node_modules/drivelist/build/Release/drivelist.node'));
    ensureSystemPackages({ ...compiled ? {} : COMPILERS, ...systemPackages });
    if (!installed) {
        console.log('Installing the dependencies. That takes a few minutes...');
        // The other install scripts serve the desktop app, and would make everyone install its libraries.
        npm(['ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error']);
        node([inRoot('node_modules/@theia/cli/bin/theia-patch.js')], { stdio: 'ignore' });
    }
    if (!compiled) {
        npm(['rebuild', 'drivelist', 'node-pty', '--loglevel=error']);
        if (!npmSucceeds(['rebuild', 'keytar'], { stdio: 'ignore' })) {
            console.log('Without libsecret, plugins keep their passwords only until zid stops.');
        }
    }
}

/** npm writes its record of `node_modules` last, so an interrupted install does not match. */
function matchesLockFile() {
    const record = inRoot('node_modules/.package-lock.json');
    if (!existsSync(record)) {
        return false;
    }
    const [wanted, present] = [inRoot('package-lock.json'), record].map(file => JSON.parse(readFileSync(file, 'utf8')).packages);
    return Object.entries(wanted).every(([place, { version, optional, devOptional }]) =>
        !place.includes('node_modules') || optional || devOptional || (place in present && present[place].version === version));
}
