import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export function inRoot(...parts) {
    return path.join(root, ...parts);
}

/** Runs a program in the checkout and says whether it succeeded. */
export function succeeds(command, args, options) {
    return spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options }).status === 0;
}

/** Runs a program in the checkout, and ends this process if it fails. */
export function run(command, args, options) {
    if (!succeeds(command, args, options)) {
        fail(`This command failed: ${command} ${args.join(' ')}`);
    }
}

export function node(args, options) {
    run(process.execPath, args, options);
}

export function npm(args, options) {
    node([npmScript(), ...args], options);
}

export function npmSucceeds(args, options) {
    return succeeds(process.execPath, [npmScript(), ...args], options);
}

/** The npm that started this script. Unlike `npm.cmd`, it needs no shell on Windows. */
function npmScript() {
    return process.env.npm_execpath ?? fail('Start this script through npm.');
}

export function fail(message) {
    console.error(message);
    process.exit(1);
}
