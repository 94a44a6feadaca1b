import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { inRoot, npm, npmSucceeds } from './run.mjs';
import { COMPILERS, ensureSystemPackages } from './system-packages.mjs';

/** Installs the npm packages, and first the system packages that they and the caller need. */
export function ensureDependencies(systemPackages = {}) {
    const installed = matchesLockFile();
    const compiled = installed && existsSync(inRoot('node_modules/drivelist/build/Release/drivelist.node'));
    ensureSystemPackages({ ...compiled ? {} : COMPILERS, ...systemPackages });
    if (!installed) {
        console.log('Installing the dependencies. That takes a few minutes...');
        // An npm that does not know `allowScripts` would also compile the desktop app's modules, which need more libraries.
        npm(['ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error']);
    }
    if (!compiled) {
        allowSpacesInPath(inRoot('node_modules/drivelist/binding.gyp'));
        npm(['rebuild', 'drivelist', 'node-pty', '@vscode/windows-ca-certs', '--loglevel=error']);
        if (!npmSucceeds(['run', 'install', `--prefix=${inRoot('node_modules/keytar')}`], { stdio: 'ignore' })) {
            console.log('Without libsecret, plugins keep their passwords only until zid stops.');
        }
    }
}

/** The recipe names its headers by an absolute path, which make splits at a space. `include_dir` is the relative one. */
function allowSpacesInPath(recipe) {
    writeFileSync(recipe, readFileSync(recipe, 'utf8').replace(/\.include\b/, '.include_dir'));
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
