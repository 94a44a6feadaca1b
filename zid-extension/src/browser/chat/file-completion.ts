import * as monaco from '@theia/monaco-editor-core';
import { folderOf, nameOf } from '../../common/text/paths';
import type { AgentEnvironment } from '../project/agent-environment';

const LIMIT = 200;

/** Completes a word that begins with `@` to the path of a file. */
export class FileCompletion implements monaco.languages.CompletionItemProvider {
    readonly triggerCharacters = ['@', '/', '.'];

    constructor(private readonly environment: AgentEnvironment) { }

    async provideCompletionItems(model: monaco.editor.ITextModel, position: monaco.Position): Promise<monaco.languages.CompletionList | undefined> {
        const { lineNumber, column } = position;
        const typed = /(?<![^\s(])@([^\s@]*)$/.exec(model.getLineContent(lineNumber).slice(0, column - 1))?.[1];
        if (typed === undefined) {
            return undefined;
        }
        const { files } = await this.environment.options();
        const { paths, truncated } = await files.findFiles({ containing: typed ? [typed] : undefined, limit: LIMIT });
        const range = new monaco.Range(lineNumber, column - typed.length - 1, lineNumber, column);
        return {
            incomplete: truncated,
            suggestions: paths.map(path => ({
                label: { label: nameOf(path), description: folderOf(path) },
                kind: monaco.languages.CompletionItemKind.File,
                filterText: `@${path}`,
                insertText: /\s/.test(path) ? `\`${path}\` ` : `@${path} `,
                range
            }))
        };
    }
}
