import { MessageService, nls } from '@theia/core';
import { ClipboardService } from '@theia/core/lib/browser/clipboard-service';
import { WindowService } from '@theia/core/lib/browser/window/window-service';
import { inject, injectable, postConstruct } from '@theia/core/shared/inversify';
import { EditorManager } from '@theia/editor/lib/browser';
import { MonacoEditor } from '@theia/monaco/lib/browser/monaco-editor';
import { Semaphore } from 'async-mutex';
import { AgentEnvironment } from '../project/agent-environment';
import { ProjectPaths } from '../project/project-paths';
import { EditorArea } from '../workbench/editor-area';
import { ChatService } from './chat-service';

const NAMESAKE_LIMIT = 200;

/** What a click in an answer can do. */
@injectable()
export class ChatLinks {
    @inject(AgentEnvironment) protected readonly environment!: AgentEnvironment;
    @inject(ProjectPaths) protected readonly paths!: ProjectPaths;
    @inject(ChatService) protected readonly chat!: ChatService;
    @inject(EditorManager) protected readonly editors!: EditorManager;
    @inject(EditorArea) protected readonly editorArea!: EditorArea;
    @inject(WindowService) protected readonly windows!: WindowService;
    @inject(ClipboardService) protected readonly clipboard!: ClipboardService;
    @inject(MessageService) protected readonly messages!: MessageService;

    protected readonly found = new Map<string, Promise<string | undefined>>();
    /** A search walks the project, and an answer can name dozens of files. */
    protected readonly searches = new Semaphore(2);

    @postConstruct()
    protected init(): void {
        this.chat.onDidEmit(event => {
            if (event.type === 'turn-start' || event.type === 'call-end') {
                this.found.clear();
            }
        });
    }

    /** The project's file of this path, or the only one whose path ends that way. */
    findFile(name: string): Promise<string | undefined> {
        const found = this.found.get(name) ?? this.search(name).catch(() => undefined);
        this.found.set(name, found);
        return found;
    }

    async openFile(path: string, line?: number): Promise<void> {
        const uri = this.paths.toUri(path);
        if (uri) {
            await this.editorArea.open(uri, line, 'activate');
        }
    }

    openWebPage(address: string): void {
        this.windows.openNewWindow(address, { external: true });
    }

    async copy(text: string): Promise<void> {
        await this.clipboard.writeText(text);
    }

    /** Replaces the current editor's selection, as one undo step. */
    insert(code: string): void {
        const control = MonacoEditor.getCurrent(this.editors)?.getControl();
        const range = control?.getSelection();
        if (!control || !range) {
            void this.messages.info(nls.localize('zid/chat/noEditor', 'Open a file to insert the code into.'));
            return;
        }
        control.pushUndoStop();
        control.executeEdits('zid-chat', [{ range, text: code, forceMoveMarkers: true }]);
        control.pushUndoStop();
        control.focus();
    }

    protected async search(name: string): Promise<string | undefined> {
        const { files } = await this.environment.options();
        // A name from outside the workspace is not even looked up: on Windows, //host/share would contact that host.
        const entry = this.paths.toUri(name) && await files.locate(name).catch(() => undefined);
        if (entry && entry.kind !== 'missing') {
            return entry.kind === 'file' ? entry.path : undefined;
        }
        const { paths, truncated } = await this.searches.runExclusive(() => files.findFiles({ containing: [`/${name}`], limit: NAMESAKE_LIMIT }));
        const namesakes = paths.filter(path => path.endsWith(`/${name}`));
        return namesakes.length === 1 && !truncated ? namesakes[0] : undefined;
    }
}
