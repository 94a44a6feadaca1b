import { newCall } from '../../agent/text-calls';
import type { GuidedStep, StepContext } from './step';

export const deleteStep: GuidedStep = async ({ targets: [mention] }, context) => {
    const path = await onlyFileNamed(mention, context);
    return path ? [newCall('delete_file', { path })] : undefined;
};

export const moveStep: GuidedStep = async ({ kind, targets: [mention, target] }, context) => {
    const from = await onlyFileNamed(mention, context);
    if (!from || !target) {
        return undefined;
    }
    const [, folder, name] = /^(.*\/)?(.*)$/.exec(from) ?? [];
    const isFolder = (await context.files.locate(target)).kind === 'folder' || target.endsWith('/') || (kind === 'move' && !/\.\w+$/.test(target));
    const to = isFolder ? `${target.replace(/\/$/, '')}/${name}` : target.includes('/') ? target : (folder ?? '') + target;
    return [newCall('move_file', { from, to })];
};

/** What is moved or deleted must be a file that the user named, and leave no doubt. */
export async function onlyFileNamed(mention: string | undefined, { briefing }: StepContext): Promise<string | undefined> {
    const paths = (await briefing.namedFiles()).find(named => named.mention === mention)?.paths;
    return paths?.length === 1 ? paths[0] : undefined;
}
