import { newCall } from '../../agent/text-calls';
import { folderOf, joinPaths, nameOf } from '../../text/paths';
import { speaksOfInside } from '../wording/kinds';
import { editStep } from './edit-step';
import type { GuidedStep, StepContext } from './step';

export const deleteStep: GuidedStep = async (action, context) => {
    const [mention] = action.targets;
    if (mention && speaksOfInside(context.part.text, mention)) {
        return editStep(action, context);
    }
    const path = onlyFileNamed(mention, context);
    return path ? [newCall('delete_file', { path })] : undefined;
};

export const moveStep: GuidedStep = async ({ kind, targets: [mention, target] }, context) => {
    const from = onlyFileNamed(mention, context);
    if (!from || !target || speaksOfInside(context.part.text, mention)) {
        return undefined;
    }
    const isFolder = (await context.files.locate(target)).kind === 'folder' || target.endsWith('/') || (kind === 'move' && !/\.\w+$/.test(target));
    const to = isFolder ? joinPaths(target, nameOf(from)) : target.includes('/') ? target : joinPaths(folderOf(from), target);
    return [newCall('move_file', { from, to })];
};

/** What is moved or deleted must be a file that the user named, and leave no doubt. */
export function onlyFileNamed(mention: string | undefined, { part }: StepContext): string | undefined {
    const paths = part.named.find(named => named.mention === mention)?.paths;
    // "a.json" also finds a.json.bak, which is another file.
    const meant = paths?.filter(path => !mention?.includes('.') || nameOf(path).toLowerCase() === nameOf(mention).toLowerCase());
    return meant?.length === 1 ? meant[0] : undefined;
}
