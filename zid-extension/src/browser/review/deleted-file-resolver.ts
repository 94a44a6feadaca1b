import { nls, Resource, ResourceResolver, URI } from '@theia/core';
import { inject, injectable } from '@theia/core/shared/inversify';
import { RemoteProject } from '../project/remote-project';

const SCHEME = 'zid-deleted';

export function deletedFileUri(turnId: string, path: string): URI {
    return new URI().withScheme(SCHEME).withPath(`/${path}`).withQuery(turnId);
}

/** Shows, read-only, a file that a turn deleted. */
@injectable()
export class DeletedFileResolver implements ResourceResolver {
    @inject(RemoteProject) protected readonly project!: RemoteProject;

    async resolve(uri: URI): Promise<Resource> {
        const text = uri.scheme === SCHEME ? (await this.project.checkpoints.texts(uri.query, uri.path.toString().slice(1)))?.before : undefined;
        if (text === undefined) {
            throw new Error(nls.localize('zid/edits/noText', 'No text is kept for {0}.', uri.path.base));
        }
        return { uri, readOnly: true, readContents: async () => text, dispose: () => { } };
    }
}
