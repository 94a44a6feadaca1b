import { DisposableCollection, URI } from '@theia/core';
import { inject, injectable } from '@theia/core/shared/inversify';
import type { MonacoEditorModel } from '@theia/monaco/lib/browser/monaco-editor-model';
import { MonacoTextModelService } from '@theia/monaco/lib/browser/monaco-text-model-service';
import { EditorProjectFiles } from './editor-project-files';
import { OpenDocument, OpenDocuments } from './open-documents';

/** Opens documents without an editor: a language service knows only those that are open. */
@injectable()
export class DocumentLoader {
    @inject(MonacoTextModelService) protected readonly models!: MonacoTextModelService;
    @inject(EditorProjectFiles) protected readonly files!: EditorProjectFiles;
    @inject(OpenDocuments) protected readonly documents!: OpenDocuments;

    /** They stay open until `hold` is disposed. Leaves out secrets, and what is missing or not text. */
    async load(paths: string[], hold: DisposableCollection): Promise<OpenDocument[]> {
        const loaded = await Promise.all(paths.map(async path => ({ path, document: await this.loadOne(path, hold).catch(() => undefined) })));
        return loaded.filter((open): open is OpenDocument => open.document !== undefined);
    }

    protected async loadOne(path: string, hold: DisposableCollection): Promise<MonacoEditorModel | undefined> {
        // Reading first refuses binary and huge files, for which Theia would put up a dialog.
        const [entry] = await Promise.all([this.files.locate(path), this.files.read(path)]);
        if (entry.secret) {
            return undefined;
        }
        const open = (await this.documents.at(entry.path)).at(0);
        const reference = await this.models.createModelReference(open ? new URI(open.uri) : URI.fromFilePath(entry.fsPath));
        hold.push(reference);
        return reference.object;
    }
}
