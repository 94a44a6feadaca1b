import { Disposable, DisposableCollection } from '@theia/core';
import * as monaco from '@theia/monaco-editor-core';
import { ITokenizationSupport, TokenizationRegistry } from '@theia/monaco-editor-core/esm/vs/editor/common/languages';
import { ILanguageService } from '@theia/monaco-editor-core/esm/vs/editor/common/languages/language';
import { StandaloneServices } from '@theia/monaco-editor-core/esm/vs/editor/standalone/browser/standaloneServices';

/**
 * Loads the grammar for a fence's word (`ts`, `Python`) or a file's name. Calls back when it is there, and whenever the theme changes.
 * A restored chat can be on screen before the plugins have brought their languages.
 */
export function watchTokenizer(hint: string, onChange: (tokenizer: ITokenizationSupport | undefined) => void): Disposable {
    const languages = StandaloneServices.get(ILanguageService);
    let language = '';
    const report = (): void => onChange(TokenizationRegistry.get(language) ?? undefined);
    const request = (): void => {
        if (!language && (language = findLanguage(hint) ?? '')) {
            languages.requestRichLanguageFeatures(language);
            report();
        }
    };
    request();
    return new DisposableCollection(
        languages.onDidChange(request),
        TokenizationRegistry.onDidChange(({ changedLanguages }) => changedLanguages.includes(language) && report())
    );
}

function findLanguage(hint: string): string | undefined {
    const word = hint.toLowerCase();
    const languages = monaco.languages.getLanguages();
    const language = languages.find(({ id, aliases }) => [id, ...aliases ?? []].some(name => name.toLowerCase() === word))
        ?? languages.find(({ extensions }) => extensions?.some(extension => `.${word}`.endsWith(extension)));
    return language?.id;
}
