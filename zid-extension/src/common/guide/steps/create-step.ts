import type { Excerpt } from '../../agent/events';
import type { ProjectFiles } from '../../agent/project-files';
import { newCall } from '../../agent/text-calls';
import { priorOf } from '../../excerpts/candidate-files';
import { SourceFile } from '../../excerpts/source-file';
import { extensionOf, folderOf, nameOf } from '../../text/paths';
import { Writer } from '../writer';
import { editStep } from './edit-step';
import type { GuidedStep } from './step';

const PACKAGE_LANGUAGES = ['go', 'java', 'kt', 'scala', 'cs', 'php'];
const PACKAGE_LINE = /^(package|namespace) /;

export const createStep: GuidedStep = async (action, context) => {
    const { turn, model, files, briefing, carriedOut } = context;
    const [path] = action.targets;
    const isNamed = turn.request.text.includes(nameOf(path));
    // "Create a function in a.js" is an edit, and a file that exists is never written over by a guess.
    if ((await files.locate(path)).kind !== 'missing' || (!isNamed && (await briefing.namedFiles()).length > 0)) {
        return carriedOut.length === 0 ? editStep(action, context) : [];
    }
    const excerpts = [...await briefing.excerpts('create'), ...await packageLine(files, path).catch(() => [])];
    const task = { request: turn.request.text, excerpts, background: briefing.background, instructions: await briefing.instructions() };
    const content = await new Writer(model, files).create(path, task);
    return content === undefined ? undefined : [newCall('write_file', { path, content })];
};

/** In these languages a file must declare the same package as its neighbours. */
async function packageLine(files: ProjectFiles, path: string): Promise<Excerpt[]> {
    const [folder, extension] = [folderOf(path), extensionOf(path)];
    if (!PACKAGE_LANGUAGES.includes(extension)) {
        return [];
    }
    const { paths } = await files.findFiles({ under: folder || '.', containing: [`.${extension}`], limit: 50 });
    const neighbours = paths.filter(other => folderOf(other) === folder).sort((a, b) => priorOf(b) - priorOf(a));
    const file = neighbours.length > 0 ? await SourceFile.load(files, neighbours[0]) : undefined;
    const line = (file?.lines.findIndex(text => PACKAGE_LINE.test(text)) ?? -1) + 1;
    return file && line > 0 ? [{ path: file.path, startLine: line, endLine: line, text: file.lines[line - 1] }] : [];
}
