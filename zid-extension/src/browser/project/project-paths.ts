import { URI } from '@theia/core';
import { inject, injectable } from '@theia/core/shared/inversify';
import type { FileStat } from '@theia/filesystem/lib/common/files';
import { WorkspaceService } from '@theia/workspace/lib/browser/workspace-service';
import { joinPaths } from '../../common/text/paths';
import { rootNames } from '../../common/text/root-names';

/** The agent works only in the roots that are on the backend's disk. */
export function diskRoots(roots: FileStat[]): URI[] {
    return roots.map(root => root.resource).filter(uri => uri.scheme === 'file');
}

/** Between URIs and the agent's paths, by their spelling alone: `ProjectFiles.locate` also follows links. */
@injectable()
export class ProjectPaths {
    @inject(WorkspaceService) protected readonly workspace!: WorkspaceService;

    /** `undefined` outside the workspace. */
    toPath(uri: URI): string | undefined {
        const innermost = this.roots().filter(root => root.uri.isEqualOrParent(uri))
            .sort((left, right) => left.uri.toString().length - right.uri.toString().length).at(-1);
        const relative = innermost?.uri.relative(uri);
        return innermost && relative && (joinPaths(innermost.name, relative.toString()) || '.');
    }

    /** `undefined` for a path that leads outside the workspace. */
    toUri(path: string): URI | undefined {
        const roots = this.roots();
        const [first, ...rest] = joinPaths(path).split('/');
        const uri = /^(\/|[a-z]:[\\/])/i.test(path) ? URI.fromFilePath(path)
            : roots.length === 1 ? roots[0].uri.resolve(path) : roots.find(root => root.name === first)?.uri.resolve(rest.join('/'));
        return uri && this.toPath(uri.normalizePath()) !== undefined ? uri.normalizePath() : undefined;
    }

    protected roots(): { uri: URI; name: string }[] {
        const uris = diskRoots(this.workspace.tryGetRoots());
        return rootNames(uris.map(uri => uri.path.base)).map((name, index) => ({ name, uri: uris[index] }));
    }
}
