import { SCRIPT_EXTENSIONS } from '../../text/file-kinds';
import { extensionOf, folderOf, joinPaths, nameOf, relativePath, withoutExtension, withLeadingDot } from '../../text/paths';
import { type ImportStyle, type Move, replaceEach } from './import-style';

/** What comes just before a module's name. */
export const IMPORT_LEAD = /\b(?:(?:from|import)\s*|(?:import|require|require\.resolve|(?:jest|vi)\.\w+)\s*\(\s*)['"`]/;

const RELATIVE_IMPORT = new RegExp(`(${IMPORT_LEAD.source})(\\.\\.?(?:/[^'"\`\\n?]*)?)(?=['"\`?])`, 'g');
/** The extensions that an import may leave out, in the order in which they are tried. */
const IMPLIED = ['ts', 'tsx', 'js', 'jsx', 'mjs', 'cjs', 'json', 'vue'];
/** TypeScript files are imported under the name of their output. */
const COMPILED: Record<string, string> = { ts: 'js', tsx: 'js', mts: 'mjs', cts: 'cjs' };

/** Where an import may lead. The lists are in the order in which the files are tried. */
interface Targets {
    /** The path as it is written. */
    named: string;
    /** The TypeScript files whose output that would be. */
    sources: string[];
    asFile: string[];
    asFolder: string[];
}

/** Relative imports in JavaScript and TypeScript. Each keeps its manner: with or without extension, or by folder. */
export const scriptImports: ImportStyle = {
    extensions: SCRIPT_EXTENSIONS,

    imported: ({ path, text }) => [...text.matchAll(RELATIVE_IMPORT)].map(([, , specifier]) => pathsImportedAs(path, specifier)),

    mentions(path) {
        const stem = withoutExtension(nameOf(path));
        const byFolder = [`/${nameOf(folderOf(path))}`, ...['\'', '"'].flatMap(quote => [`${quote}.${quote}`, `..${quote}`, `./${quote}`])];
        return [`/${stem}`, ...stem === 'index' ? byFolder.filter(text => text !== '/') : []];
    },

    rewrite(file, move, isFile) {
        const newFolder = folderOf(file.path === move.from ? move.to : file.path);
        return replaceEach(file.text, RELATIVE_IMPORT, async ([whole, lead, specifier]) => {
            const targets = targetsOf(file.path, specifier, IMPLIED);
            const renamed = await nameAfter(move, targets, isFile);
            if (renamed === undefined && newFolder === folderOf(file.path)) {
                return whole;
            }
            const relative = relativePath(newFolder, renamed ?? targets.named) || '.';
            return lead + withLeadingDot(relative);
        });
    }
};

export function pathsImportedAs(importer: string, specifier: string): string[] {
    const own = extensionOf(importer);
    const { sources, asFile, asFolder } = targetsOf(importer, specifier, [own, ...IMPLIED]);
    // The importer's own kind comes first: beside a TypeScript file may lie its output.
    return [...sources.filter(source => extensionOf(source) === own), ...asFile, ...asFolder];
}

function targetsOf(importer: string, specifier: string, implied: string[]): Targets {
    const named = joinPaths(folderOf(importer), specifier);
    const sources = Object.keys(COMPILED).filter(source => COMPILED[source] === extensionOf(named))
        .map(source => `${withoutExtension(named)}.${source}`);
    const asFile = /(^|\/)\.{0,2}$/.test(specifier) ? [] : [named, ...sources, ...implied.map(extension => `${named}.${extension}`)];
    return { named, sources, asFile, asFolder: implied.map(extension => joinPaths(named, `index.${extension}`)) };
}

/** What an import must name after the move, if it leads to the moved file. */
async function nameAfter(
    { from, to }: Move, { named, sources, asFile, asFolder }: Targets, isFile: (path: string) => Promise<boolean>
): Promise<string | undefined> {
    const candidates = [...asFile, ...asFolder];
    if (!candidates.includes(from) || (await Promise.all(candidates.slice(0, candidates.indexOf(from)).map(isFile))).includes(true)) {
        return undefined;
    }
    const [stem, extension] = [withoutExtension(to), extensionOf(to)];
    if (from === named || sources.includes(from)) {
        const keepsSourceName = from === named && extensionOf(from) in COMPILED;
        return extension in COMPILED && !keepsSourceName ? `${stem}.${COMPILED[extension]}` : to;
    }
    if (!IMPLIED.includes(extension)) {
        return to;
    }
    return !asFile.includes(from) && nameOf(stem) === 'index' ? folderOf(to) : stem;
}
