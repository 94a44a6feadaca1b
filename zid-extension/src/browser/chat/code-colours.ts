import * as monaco from '@theia/monaco-editor-core';
import { TokenMetadata } from '@theia/monaco-editor-core/esm/vs/editor/common/encodedTokenAttributes';
import { IState, ITokenizationSupport, TokenizationRegistry } from '@theia/monaco-editor-core/esm/vs/editor/common/languages';
import { ILanguageService } from '@theia/monaco-editor-core/esm/vs/editor/common/languages/language';
import { StandaloneServices } from '@theia/monaco-editor-core/esm/vs/editor/standalone/browser/standaloneServices';

export interface ColouredLine {
    text: string;
    spans: { text: string; className: string }[];
    endState: IState;
}

/** By a fence's word (`ts`, `Python`) or a file's name. */
export function findLanguage(hint: string): string | undefined {
    const word = hint.toLowerCase();
    const languages = monaco.languages.getLanguages();
    const language = languages.find(({ id, aliases }) => [id, ...aliases ?? []].some(name => name.toLowerCase() === word))
        ?? languages.find(({ extensions }) => extensions?.some(extension => `.${word}`.endsWith(extension)));
    return language?.id;
}

/** Loads the language's grammar. Calls back when it is there, and whenever the theme changes. */
export function watchTokenizer(language: string, onChange: (tokenizer: ITokenizationSupport | undefined) => void): monaco.IDisposable {
    const report = (): void => onChange(TokenizationRegistry.get(language) ?? undefined);
    const listener = TokenizationRegistry.onDidChange(({ changedLanguages }) => changedLanguages.includes(language) && report());
    StandaloneServices.get(ILanguageService).requestRichLanguageFeatures(language);
    void TokenizationRegistry.getOrCreate(language).then(report);
    return listener;
}

/**
 * Monaco's own `colorize` starts over at each call and turns spaces into no-break spaces, which spoils copied code.
 * This keeps the lines of `earlier` up to the first that differs.
 */
export function colourLines(code: string, tokenizer: ITokenizationSupport, earlier: readonly ColouredLine[]): ColouredLine[] {
    const lines: ColouredLine[] = [];
    let unchanged = true;
    for (const [index, text] of code.split('\n').entries()) {
        unchanged &&= earlier[index]?.text === text;
        lines.push(unchanged ? earlier[index] : colourLine(text, tokenizer, lines.at(-1)?.endState ?? tokenizer.getInitialState()));
    }
    return lines;
}

function colourLine(text: string, tokenizer: ITokenizationSupport, state: IState): ColouredLine {
    const { tokens, endState } = tokenizer.tokenizeEncoded(text, true, state.clone());
    const spans = [];
    // Each token is two numbers: its start and its style.
    for (let index = 0; index < tokens.length; index += 2) {
        spans.push({ text: text.slice(tokens[index], tokens[index + 2]), className: TokenMetadata.getClassNameFromMetadata(tokens[index + 1]) });
    }
    return { text, spans, endState };
}
