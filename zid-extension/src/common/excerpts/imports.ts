import type { ProjectFiles } from '../agent/project-files';
import { isUnignored } from './candidate-files';
import { SourceFile } from './source-file';

const MAX_IMPORTS = 8;
const SCRIPT_IMPORT = /(?:require\(|import\(|from |import )\s*['"](\.{1,2}\/[^'"]*)['"]/g;
const PYTHON_IMPORT = /^[ \t]*from (\.*)([\w.]*) import (\w+)/gm;
const RUST_MODULE = /^[ \t]*(?:pub )?(?:mod|use (?:crate|super)::)\s*(\w+)/gm;
const C_INCLUDE = /^[ \t]*#include "([^"]+)"/gm;

/** The project's own files that a file imports. An ignored one is left out: it often holds local credentials. */
export async function loadImports(files: ProjectFiles, file: SourceFile): Promise<SourceFile[]> {
    const loaded = await Promise.all(spellingsOfImports(file).slice(0, MAX_IMPORTS).map(async spellings => {
        for (const path of spellings) {
            const imported = await SourceFile.load(files, path);
            if (imported) {
                return await isUnignored(files, imported.path) ? [imported] : [];
            }
        }
        return [];
    }));
    return loaded.flat();
}

/** For each import, the paths that it may stand for. */
function spellingsOfImports({ path, lines }: SourceFile): string[][] {
    const folder = path.replace(/[^/]*$/, '');
    const extension = /\.\w+$/.exec(path)?.[0] ?? '';
    const matches = (pattern: RegExp): RegExpExecArray[] => [...lines.join('\n').matchAll(pattern)];
    switch (extension) {
        case '.py':
            return matches(PYTHON_IMPORT).map(([, dots, module, name]) => {
                const bases = dots ? [folder + '../'.repeat(dots.length - 1)] : ['', 'src/', folder];
                return bases.flatMap(base => ['.py', '/__init__.py'].map(ending => base + (module || name).replaceAll('.', '/') + ending));
            });
        case '.rs':
            return matches(RUST_MODULE).map(([, name]) => [`${folder}${name}.rs`, `${folder}${name}/mod.rs`]);
        case '.c': case '.cc': case '.cpp': case '.h':
            return matches(C_INCLUDE).map(([, name]) => [folder + name]);
        default:
            return matches(SCRIPT_IMPORT).map(([, target]) => {
                const base = folder + target;
                return [base.replace(/(\.[cm]?js)?$/, extension), base, `${base}.js`, `${base}.ts`, `${base}/index${extension}`];
            });
    }
}
