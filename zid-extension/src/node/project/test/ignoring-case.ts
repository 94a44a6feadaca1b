import fs from 'node:fs';
import path from 'node:path';
import { mock } from 'node:test';

const ONE_PATH = ['access', 'chmod', 'chown', 'exists', 'lstat', 'mkdir', 'open', 'readdir', 'readFile', 'readlink', 'rm', 'rmdir', 'stat'];
const { readdirSync, existsSync } = fs;

function listed(location: string): string {
    const [parent, name] = [path.dirname(location), path.basename(location)];
    if (existsSync(location)) {
        return location;
    }
    const folder = listed(parent);
    const names = existsSync(`${folder}/.`) ? readdirSync(folder) : [];
    return path.join(folder, names.find(each => each.toLowerCase() === name.toLowerCase()) ?? name);
}

/** For the tests of the enclosing block, Node's file functions ignore case and keep it, as the usual disks of macOS and Windows do. */
export function ignoreCase() {
    const fold = (owner, name, places) => {
        const original = owner[name];
        const folded = (arg, index) => places.includes(index) && typeof arg === 'string' && path.isAbsolute(arg) ? listed(arg) : arg;
        return original && mock.method(owner, name, (...args) => original(...args.map(folded)));
    };
    beforeEach(() => {
        for (const [name, places] of [...ONE_PATH.map(each => [each, [0]]), ['link', [0, 1]], ['rename', [0, 1]], ['symlink', [1]]]) {
            fold(fs.promises, name, places);
            fold(fs, `${name}Sync`, places);
        }
    });
    afterEach(() => mock.reset());
}
