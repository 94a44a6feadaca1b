import { newCall } from '../../agent/text-calls';
import { Writer } from '../writer';
import { editStep } from './edit-step';
import type { GuidedStep } from './step';

export const createStep: GuidedStep = async (action, context) => {
    const { turn, model, files, briefing, carriedOut } = context;
    const [path] = action.targets;
    const named = await briefing.namedFiles();
    const entry = await files.locate(path);
    // "Create a function in a.js" is an edit, and a file that exists is never written over by a guess.
    if (entry.kind !== 'missing' || (named.length > 0 && !turn.request.text.includes(path.replace(/.*\//, '')))) {
        return carriedOut.length === 0 ? editStep(action, context) : undefined;
    }
    const task = { request: turn.request.text, excerpts: await briefing.excerpts('create'), background: briefing.background, instructions: await briefing.instructions() };
    const content = await new Writer(model, files).create(path, task);
    return content === undefined ? undefined : [newCall('write_file', { path, content })];
};
