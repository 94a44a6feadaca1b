import type { ProjectFiles } from '../../agent/project-files';
import { newCall } from '../../agent/text-calls';
import { priorOf } from '../../excerpts/candidate-files';
import { SourceFile } from '../../excerpts/source-file';
import { pathsIn } from '../../excerpts/terms';
import { extensionOf, folderOf } from '../../text/paths';
import { asksForFile } from '../wording';
import { Writer } from '../writer';
import { editStep } from './edit-step';
import type { GuidedStep } from './step';

const PACKAGE_LINE = /^package [\w.]+;?$/m;

export const createStep: GuidedStep = async (action, context) => {
    const { turn, model, files, briefing, carriedOut } = context;
    const request = turn.request.text;
    const [path] = action.targets;
    const isMeant = pathsIn(request).includes(path) || asksForFile(request);
    // "Create a function in a.js" is an edit, and a file that exists is never written over by a guess.
    if (!isMeant || (await files.locate(path)).kind !== 'missing') {
        return carriedOut.length === 0 ? editStep(action, context) : [];
    }
    const excerpts = await briefing.excerpts('create');
    const task = { request, excerpts, background: briefing.background, instructions: await briefing.instructions() };
    const content = await new Writer(model, files).create(path, task);
    return content === undefined ? undefined : [newCall('write_file', { path, content: await inPackageOfNeighbours(files, path, content) })];
};

/** In Go and Java, the files of a folder must declare the same package. */
async function inPackageOfNeighbours(files: ProjectFiles, path: string, content: string): Promise<string> {
    const [folder, extension] = [folderOf(path), extensionOf(path)];
    const query = { under: folder || '.', containing: [`.${extension}`], limit: 50 };
    const listed = ['go', 'java', 'kt'].includes(extension) ? await files.findFiles(query).catch(() => undefined) : undefined;
    const neighbour = listed?.paths.find(other => folderOf(other) === folder && priorOf(other) === 1);
    const line = neighbour && (await SourceFile.load(files, neighbour))?.lines.find(text => PACKAGE_LINE.test(text));
    if (!line) {
        return content;
    }
    return PACKAGE_LINE.test(content) ? content.replace(PACKAGE_LINE, () => line) : `${line}\n\n${content}`;
}
