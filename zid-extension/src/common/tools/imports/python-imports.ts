import { escapeRegExp } from '../../text/lines';
import { extensionOf, folderOf, joinPaths, nameOf, relativePath, withoutExtension } from '../../text/paths';
import { type ImportStyle, type Move, replaceEach } from './import-style';

const FROM_IMPORT = /^([ \t]*)(from[ \t]+)([\p{L}\p{N}_.]+)([ \t]+import[ \t]*)(\([^)]*\)|(?:\\\r?\n|[^\r\n#;])*[^\s#;])/gmu;
const PLAIN_IMPORT = /^([ \t]*import[ \t]+)([^\r\n#;]*[^\s#;])/gmu;
const DOTTED_NAME = /^[\p{L}_][\p{L}\p{N}_]*(\.[\p{L}_][\p{L}\p{N}_]*)*$/u;

/** Relative and absolute imports in Python. A renamed module is imported under its old name, so that its uses keep working. */
export const pythonImports: ImportStyle = {
    extensions: ['py', 'pyi'],
    imported: ({ path, text }) => [...text.matchAll(FROM_IMPORT)].map(([, , , module, , names]) => {
        const name = module.endsWith('.') ? module + (/[\p{L}\p{N}_]+/u.exec(names.replace(/#.*/g, ''))?.[0] ?? '__init__') : module;
        const bases = module.startsWith('.') ? [folderOf(path)] : ['', 'src', folderOf(path)];
        return bases.map(base => resolve(base, name)).flatMap(found => [`${found}.py`, `${found}/__init__.py`]);
    }),
    mentions: path => extensionOf(path) === 'py' ? [nameOf(moduleOf(path))].filter(Boolean) : [],
    rewrite: (file, move, isFile) =>
        extensionOf(move.to) === 'py' ? new Importer(file.path, move, isFile).rewrite(file.text) : Promise.resolve(file.text)
};

/** A module's path without extension; a package's is its folder. */
function moduleOf(path: string): string {
    return nameOf(path) === '__init__.py' ? folderOf(path) : withoutExtension(path);
}

/** The module that a dotted name stands for, counted from `folder`. */
function resolve(folder: string, module: string): string {
    const name = module.replace(/^\.+/, '');
    return joinPaths(folder, '../'.repeat(Math.max(module.length - name.length - 1, 0)), name.replaceAll('.', '/'));
}

class Importer {
    private readonly from: string;
    private readonly to: string;
    private readonly folder: string;
    private readonly newFolder: string;

    constructor(path: string, move: Move, private readonly isFile: (path: string) => Promise<boolean>) {
        [this.from, this.to] = [moduleOf(move.from), moduleOf(move.to)];
        [this.folder, this.newFolder] = [folderOf(path), folderOf(path === move.from ? move.to : path)];
    }

    async rewrite(text: string): Promise<string> {
        const ending = text.includes('\r\n') ? '\r\n' : '\n';
        const dottedUses = new Map<string, string>();
        let result = await replaceEach(text, FROM_IMPORT, match => this.rewriteFrom(match, ending));
        result = await replaceEach(result, PLAIN_IMPORT, async ([, lead, names]) => lead + await replaceEach(names, /([^\s,]+)(\s+as\s+[^\s,]+)?/g,
            async ([whole, module, alias]) => {
                const renamed = await this.renamed(module);
                if (renamed && !alias && module.includes('.')) {
                    dottedUses.set(module, renamed);
                    return whole;
                }
                return renamed ? renamed + (alias ?? (renamed === module ? '' : ` as ${module}`)) : whole;
            }));
        for (const [module, renamed] of dottedUses) {
            result = result.replace(new RegExp(`(?<![\\w.]|from\\s+)${escapeRegExp(module)}(?!\\w)`, 'g'), renamed);
        }
        return result;
    }

    private async rewriteFrom([, indent, lead, module, keyword, names]: RegExpExecArray, ending: string): Promise<string> {
        const statement = (source: string, list: string): string => `${indent}${lead}${source}${keyword}${list}`;
        const renamed = await this.renamed(module);
        if (renamed) {
            return statement(renamed, names);
        }
        const kept = module.startsWith('.') && this.folder !== this.newFolder ? this.relativeName(resolve(this.folder, module)) : module;
        const name = nameOf(this.from);
        const item = new RegExp(`(?<=(?:^|[(,])(?:[\\s\\\\]|#.*\\n)*)${escapeRegExp(name)}(\\s+as\\s+\\w+)?(?![\\w])[ \\t]*,?[ \\t]*`).exec(names);
        const member = item && await this.renamed(module.endsWith('.') ? module + name : `${module}.${name}`);
        if (!item || !member) {
            return statement(kept, names);
        }
        const [, parent, newName] = /^(\.*(?:.+(?=\.))?)\.?([^.]+)$/.exec(member) ?? [];
        const imported = newName + (item[1] ?? (newName === name ? '' : ` as ${name}`));
        const moved = parent ? statement(parent, imported) : `${indent}import ${imported}`;
        const others = (names.slice(0, item.index) + names.slice(item.index + item[0].length)).replace(/,[\s\\]*$/, '')
            .replace(/\n[ \t]*\r?\n/, '\n');
        return /\w/.test(others.replace(/#.*/g, '')) ? statement(kept, others) + ending + moved : moved;
    }

    /** The new name of `module`, if that is the moved module and it still has one. */
    private async renamed(module: string): Promise<string | undefined> {
        if (module.startsWith('.')) {
            return resolve(this.folder, module) === this.from && DOTTED_NAME.test(nameOf(this.to)) ? this.relativeName(this.to) : undefined;
        }
        const suffix = `/${module.replaceAll('.', '/')}`;
        if (!`/${this.from}`.endsWith(suffix)) {
            return undefined;
        }
        // The name counts from `base`. That must be a folder that Python searches, which a package is not.
        const base = `/${this.from}`.slice(1, -suffix.length);
        const searched = base === '' || nameOf(base) === 'src' || `${this.folder}/`.startsWith(`${base}/`) || module.includes('.');
        if (!searched || (base !== '' && await this.isFile(`${base}/__init__.py`))) {
            return undefined;
        }
        const name = (this.to.startsWith(`${base}/`) ? relativePath(base, this.to) : this.to).replaceAll('/', '.');
        return DOTTED_NAME.test(name) ? name : undefined;
    }

    /** Relative where both lie in one top package, for Python cannot climb out of that. */
    private relativeName(module: string): string {
        const parts = relativePath(this.newFolder, module).split('/').filter(Boolean);
        const names = parts.filter(part => part !== '..');
        const shared = joinPaths(this.newFolder, '../'.repeat(parts.length - names.length));
        const isTop = shared === '' || nameOf(shared) === 'src';
        return (isTop && names.length > 0 ? '' : '.'.repeat(parts.length - names.length + 1)) + names.join('.');
    }
}
