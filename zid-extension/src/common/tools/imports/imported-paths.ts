import { extensionOf, folderOf, joinPaths } from '../../text/paths';
import type { Importing } from './import-style';
import { pythonImports } from './python-imports';
import { scriptImports } from './script-imports';

const RUST_MODULE = /^[ \t]*(?:pub )?(?:mod|use (?:crate|super)::)\s*(\w+)/gm;
const C_INCLUDE = /^[ \t]*#include "([^"]+)"/gm;

/** For each of a file's imports, the paths that it may stand for, the likeliest first. */
export function importedPaths(file: Importing): string[][] {
    return [...new Map(eachImport(file).map(paths => [paths.join('\n'), [...new Set(paths)]])).values()];
}

function eachImport(file: Importing): string[][] {
    const beside = (pattern: RegExp, endings: string[]): string[][] =>
        [...file.text.matchAll(pattern)].map(([, name]) => endings.map(ending => joinPaths(folderOf(file.path), name + ending)));
    switch (extensionOf(file.path)) {
        case 'py':
            return pythonImports.imported(file);
        case 'rs':
            return beside(RUST_MODULE, ['.rs', '/mod.rs']);
        case 'c': case 'cc': case 'cpp': case 'h':
            return beside(C_INCLUDE, ['']);
        default:
            // Style sheets, Dart and others import as scripts do.
            return scriptImports.imported(file);
    }
}
