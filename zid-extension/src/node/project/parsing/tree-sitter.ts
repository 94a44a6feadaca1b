import { createRequire } from 'node:module';
import * as path from 'node:path';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { extensionOf } from '../../../common/text/paths';

export type SyntaxNode = TreeSitter.Node;

const EXTENSIONS: Record<string, string[]> = {
    'javascript': ['js', 'jsx', 'mjs', 'cjs'],
    'typescript': ['ts', 'mts', 'cts'],
    'tsx': ['tsx'],
    'python': ['py', 'pyi'],
    'go': ['go'],
    'rust': ['rs'],
    'java': ['java'],
    'cpp': ['c', 'h', 'cc', 'cpp', 'cxx', 'hh', 'hpp'],
    'c-sharp': ['cs'],
    'ruby': ['rb'],
    'php': ['php'],
    'bash': ['sh', 'bash']
};
/** Parsing blocks the process, and longer sources are generated ones. */
const MAX_PARSED_CHARACTERS = 500_000;

let runtime: Promise<{ library: typeof TreeSitter; folder: string }> | undefined;
const parsers = new Map<string, Promise<TreeSitter.Parser | undefined>>();

/** Hands the text's syntax tree to `inspect`. Finds nothing where there is no parser. */
export async function inspectTree<T>(file: string, text: string, inspect: (root: SyntaxNode, language: string) => T[]): Promise<T[]> {
    const language = Object.keys(EXTENSIONS).find(name => EXTENSIONS[name].includes(extensionOf(file)));
    if (!language || text.length > MAX_PARSED_CHARACTERS) {
        return [];
    }
    if (!parsers.has(language)) {
        parsers.set(language, loadParser(language).catch(error => void console.error(`zid cannot parse ${language}:`, error)));
    }
    // Some grammars need the last line closed.
    const tree = (await parsers.get(language))?.parse(text.endsWith('\n') ? text : `${text}\n`);
    try {
        return tree ? inspect(tree.rootNode, language) : [];
    } finally {
        tree?.delete();
    }
}

async function loadParser(language: string): Promise<TreeSitter.Parser> {
    const { library, folder } = await (runtime ??= loadRuntime());
    return new library.Parser().setLanguage(await library.Language.load(path.join(folder, `tree-sitter-${language}.wasm`)));
}

/** Resolved at run time, from the bundle's folder upward: a bundler would lose the WebAssembly files that lie beside the library. */
async function loadRuntime(): Promise<{ library: typeof TreeSitter; folder: string }> {
    const load = createRequire(__filename);
    const main = load.resolve('@vscode/tree-sitter-wasm');
    const library: typeof TreeSitter = load(main);
    await library.Parser.init();
    return { library, folder: path.dirname(main) };
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
    return node.children.flatMap(child => child ?? []);
}

export function descendantsOf(node: SyntaxNode, types: string[]): SyntaxNode[] {
    return node.descendantsOfType(types).flatMap(child => child ?? []);
}
