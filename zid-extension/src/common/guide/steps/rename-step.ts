import { newCall } from '../../agent/text-calls';
import { SourceFile } from '../../excerpts/source-file';
import { identifiersIn, looksLikeCode } from '../../excerpts/terms';
import { editStep } from './edit-step';
import { moveStep, onlyFileNamed } from './file-steps';
import type { GuidedStep, StepContext } from './step';

export const renameStep: GuidedStep = async (action, context) => {
    const [old, name] = action.targets;
    if (await onlyFileNamed(old, context)) {
        return moveStep(action, context);
    }
    const isName = (text: string | undefined): boolean => text !== undefined && identifiersIn(text)[0] === text;
    if (!isName(old) || !isName(name) || old === name || await isLocal(old, context)) {
        return editStep(action, context);
    }
    return [newCall('rename_symbol', { old, new: name })];
};

/** "Rename `result` in a.js" does not mean every `result` in the project. */
async function isLocal(name: string, { briefing, files, turn }: StepContext): Promise<boolean> {
    const scope = [...(await briefing.namedFiles()).flatMap(({ paths }) => paths), turn.request.selection?.path ?? []].flat();
    if (scope.length === 0 || looksLikeCode(name)) {
        return false;
    }
    const sources = await Promise.all(scope.map(path => SourceFile.load(files, path)));
    return !sources.some(source => source?.definitions.some(definition => definition.name === name));
}
