import { CommandRegistry, DisposableCollection, URI } from '@theia/core';
import { FileUri } from '@theia/core/lib/common/file-uri';
import { inject, injectable } from '@theia/core/shared/inversify';
import { DiagnosticSeverity } from '@theia/core/shared/vscode-languageserver-protocol';
import { ProblemManager } from '@theia/markers/lib/browser/problem/problem-manager';
import { clip } from '../../common/text/lines';
import type { Diagnostics } from '../../common/tools/toolbox-options';
import { briefly, DocumentLoader, languageFeatures } from './language-service';
import { newErrors, ReportedError } from './new-errors';
import { OpenDocument, OpenDocuments } from './open-documents';

const TSSERVER_REQUEST = 'typescript.tsserverRequest';
const MAX_DOCUMENTS = 10;
const MAX_MESSAGE_LENGTH = 200;
const HOLD_MS = 10000;
/** How long an edit waits for the errors before it. A service that is still starting sees only the new text, and so finds nothing new. */
const BEFORE_MS = 500;
const ANSWER_MS = 3000;
/** A service that finds nothing new reports nothing, so this wait is spent in full on every good edit. */
const REPORT_MS = 1000;

interface TypeScriptAnswer {
    body?: { category: string; text: string; start: { line: number } }[];
}

/** Asks the TypeScript service outright, since it reports only on files that have a tab. For other languages, watches the Problems view. */
@injectable()
export class EditorDiagnostics implements Diagnostics {
    @inject(CommandRegistry) protected readonly commands!: CommandRegistry;
    @inject(ProblemManager) protected readonly problems!: ProblemManager;
    @inject(OpenDocuments) protected readonly documents!: OpenDocuments;
    @inject(DocumentLoader) protected readonly loader!: DocumentLoader;

    async watch(paths: string[], signal: AbortSignal): Promise<() => Promise<string[]>> {
        const hold = new DisposableCollection();
        const changed = paths.slice(0, MAX_DOCUMENTS);
        const open = await this.documents.all();
        const old = await this.loader.load(changed, hold);
        // An edit may also break its callers.
        const callers = old.some(each => this.isTypeScript(each))
            ? open.filter(each => this.isTypeScript(each) && !paths.includes(each.path)).slice(0, MAX_DOCUMENTS) : [];
        const before = this.errorsOf([...old, ...callers]);
        await briefly(before, BEFORE_MS, signal);
        // The change may fail, and then nobody asks.
        const release = setTimeout(() => hold.dispose(), HOLD_MS);
        return async () => {
            clearTimeout(release);
            try {
                const now = await this.loader.load(changed, hold);
                // A service's first report on a file that had no editor would hold its old errors too.
                const judged = now.filter(each => this.isTypeScript(each) || holds(open, each.path) || !holds(old, each.path));
                await this.awaitReport(judged.filter(each => this.reportsProblems(each)), signal);
                const errors = await briefly(Promise.all([before, this.errorsOf([...judged, ...callers])]), ANSWER_MS, signal);
                const movedTo = now.find(each => !holds(old, each.path))?.path;
                const moved = (error: ReportedError): ReportedError =>
                    movedTo && !holds([...now, ...callers], error.path) ? { ...error, path: movedTo } : error;
                return errors ? newErrors(errors[0].map(moved), errors[1]).map(describe) : [];
            } finally {
                hold.dispose();
            }
        };
    }

    protected isTypeScript({ document }: OpenDocument): boolean {
        return /^(type|java)script(react)?$/.test(document.languageId) && this.commands.getCommand(TSSERVER_REQUEST) !== undefined;
    }

    /** Nothing says which languages have a service that reports problems; those that have one also explain symbols. */
    protected reportsProblems(open: OpenDocument): boolean {
        return !this.isTypeScript(open) && languageFeatures().hoverProvider.has(open.document.textEditorModel);
    }

    protected async awaitReport(documents: OpenDocument[], signal: AbortSignal): Promise<void> {
        const waiting = new Set(documents.map(open => open.document.uri));
        const listeners = new DisposableCollection();
        if (waiting.size > 0) {
            await briefly(new Promise<void>(resolve => listeners.push(this.problems.onDidChangeMarkers(uri => {
                if (waiting.delete(uri.toString()) && waiting.size === 0) {
                    resolve();
                }
            }))), REPORT_MS, signal);
        }
        listeners.dispose();
    }

    protected async errorsOf(documents: OpenDocument[]): Promise<ReportedError[]> {
        return (await Promise.all(documents.map(open => this.isTypeScript(open) ? this.typeErrors(open) : this.reportedErrors(open)))).flat();
    }

    protected async typeErrors({ path, document }: OpenDocument): Promise<ReportedError[]> {
        const file = FileUri.fsPath(document.uri);
        const answer = await this.commands.executeCommand<TypeScriptAnswer>(TSSERVER_REQUEST, 'semanticDiagnosticsSync', { file });
        return (answer?.body ?? []).filter(({ category }) => category === 'error')
            .map(({ start, text }) => ({ path, line: start.line, message: text }));
    }

    protected reportedErrors({ path, document }: OpenDocument): ReportedError[] {
        return this.problems.findMarkers({ uri: new URI(document.uri), dataFilter: ({ severity }) => severity === DiagnosticSeverity.Error })
            .map(({ data }) => ({ path, line: data.range.start.line + 1, message: data.message }));
    }
}

function holds(documents: OpenDocument[], path: string): boolean {
    return documents.some(open => open.path === path);
}

function describe({ path, line, message }: ReportedError): string {
    return `New error at ${path}:${line}: ${clip(message.split('\n')[0], MAX_MESSAGE_LENGTH)}`;
}
