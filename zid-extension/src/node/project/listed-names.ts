import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import * as path from 'node:path';
import { differOnlyInCase } from '../../common/text/paths';

/** A location that exists, with its last part as the folder lists it. That differs only where the file system ignores case. */
export async function withListedName(location: string): Promise<string> {
    const [folder, name] = [path.dirname(location), path.basename(location)];
    const names = await readdir(folder).catch((): string[] => []);
    return path.join(folder, names.includes(name) ? name : names.find(listed => differOnlyInCase(listed, name)) ?? name);
}

/** A real location with all its parts below `top` as listed. On macOS and Windows, `realpath` has seen to that. */
export async function withListedNames(top: string, real: string): Promise<string> {
    if (process.platform !== 'linux') {
        return real;
    }
    let location = top;
    for (const name of path.relative(top, real).split(path.sep).filter(Boolean)) {
        const otherCase = name.replace(/[a-z]/i, letter => letter < 'a' ? letter.toLowerCase() : letter.toUpperCase());
        const next = path.join(location, name);
        location = existsSync(path.join(location, otherCase)) && existsSync(next) ? await withListedName(next) : next;
    }
    return location;
}
