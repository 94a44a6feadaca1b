import { FrontendApplicationContribution } from '@theia/core/lib/browser';
import { ContextKeyService } from '@theia/core/lib/browser/context-key-service';
import { inject, injectable } from '@theia/core/shared/inversify';
import { EditorManager, EditorWidget } from '@theia/editor/lib/browser';
import { MonacoDiffEditor } from '@theia/monaco/lib/browser/monaco-diff-editor';
import { MonacoEditor } from '@theia/monaco/lib/browser/monaco-editor';
import { OpenDocuments } from '../project/open-documents';
import { HunkView } from './hunk-view';
import { ReviewService } from './review-service';

export const HAS_HUNKS_CONTEXT = 'zidEditorHasHunks';

/** Shows the pending hunks in each text editor that comes into view. */
@injectable()
export class ReviewEditors implements FrontendApplicationContribution {
    @inject(EditorManager) protected readonly editors!: EditorManager;
    @inject(OpenDocuments) protected readonly documents!: OpenDocuments;
    @inject(ReviewService) protected readonly service!: ReviewService;
    @inject(ContextKeyService) protected readonly contextKeys!: ContextKeyService;

    protected readonly views = new WeakMap<EditorWidget, HunkView>();

    onStart(): void {
        this.service.pending.onDidChange(() => this.refresh());
        this.editors.onCurrentEditorChanged(() => this.refresh());
        this.editors.onCreated(widget => widget.onDidChangeVisibility(() => this.refresh()));
    }

    /** That of the editor in front, if its file is under review. */
    get current(): HunkView | undefined {
        const view = this.editors.currentEditor && this.views.get(this.editors.currentEditor);
        return view?.review ? view : undefined;
    }

    protected async refresh(): Promise<void> {
        await Promise.all(this.editors.all.map(widget => this.refreshEditor(widget)));
        this.contextKeys.setContext(HAS_HUNKS_CONTEXT, !!this.current?.hunks.length);
    }

    protected async refreshEditor(widget: EditorWidget): Promise<void> {
        const editor = MonacoEditor.get(widget);
        if (!editor || editor instanceof MonacoDiffEditor || !(this.views.has(widget) || this.service.pending.list().length > 0)) {
            return;
        }
        const review = this.service.pending.at(await this.documents.pathOf(editor.document));
        if (review && !this.views.has(widget)) {
            this.views.set(widget, new HunkView(editor.getControl(), this.service));
        }
        // Theia takes the model from a hidden editor, and with it all that was drawn.
        this.views.get(widget)?.show(widget.isVisible && editor.getControl().getModel() ? review : undefined);
    }
}
