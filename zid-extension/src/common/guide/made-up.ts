import type { ProjectFiles } from '../agent/project-files';
import { identifiersIn, looksLikeCode } from '../excerpts/terms';
import { SCRIPT_EXTENSIONS } from '../text/file-kinds';
import { extensionOf } from '../text/paths';
import { codeOf } from '../text/code';

/** Their built-in names do not look like a project's own, or are known here. */
const LANGUAGES = [...SCRIPT_EXTENSIONS, 'py', 'go', 'rs'];
const BUILT_IN = 'this self super module exports window document navigator location localStorage arguments str int dict bytes'.split(' ');
/** Neither a property, a key, a named argument nor a macro. */
const BARE_NAME = /(?<![\w$.#@]|::|\b(?:function|def|func|fn|as) )[a-z][\w$]*(?![\w$!]|:|=(?!=)|\([^()]*\) \{)/g;
const LOCAL = /^\s+(?:(?:let|const|var) (?:mut )?(\w+) =|(\w+) := )/gm;
const ADDRESS = /\bhttps?:\/\/[^\s"'`)]+|\b[\w.-]+@[\w-]+\.[\w.]+|\b\d{1,3}(?:\.\d{1,3}){3}\b|(?<=["'`])[\w.-]+\.(?:com|org|net|io|dev)(?=["'`])/g;

/** Whether an edit uses a name that nothing defines, or declares a variable that nothing uses. A parser lets both pass. */
export async function hasLooseName(files: ProjectFiles, path: string, before: string, after: string, request: string): Promise<boolean> {
    const code = LANGUAGES.includes(extensionOf(path)) ? codeOf(after) : '';
    const [known, all] = [new Set(identifiersIn(`${before} ${request}`)), identifiersIn(after)];
    const isLone = (name: string): boolean => !known.has(name) && all.indexOf(name) === all.lastIndexOf(name);
    if ([...code.matchAll(LOCAL)].some(([, name, short]) => isLone(name ?? short))) {
        return true;
    }
    const names = (code.match(BARE_NAME) ?? [])
        .filter(name => isLone(name) && (looksLikeCode(name) || code.includes(`${name}.`)) && !(name in globalThis) && !BUILT_IN.includes(name));
    const searches = await Promise.all(names.map(name => files.findText({ texts: [name], wholeWords: true, limit: 1 })));
    return searches.some(({ hits, partial }) => hits.length === 0 && !partial);
}

/** Whether a text has an address that stands nowhere in what was `given`. No model can know such a thing. */
export function hasMadeUpAddress(text: string, given: string): boolean {
    const words = new Set(given.toLowerCase().match(/[a-z\d]+/g));
    return (text.match(ADDRESS) ?? []).some(address =>
        address.toLowerCase().match(/[a-z\d]+/g)?.some(word => !words.has(word) && !/^(https?|www|com|git|github|localhost|0)$/.test(word)));
}
