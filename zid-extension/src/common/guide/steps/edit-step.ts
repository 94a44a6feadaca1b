import { newCall } from '../../agent/text-calls';
import { passagesWritten } from '../../agent/previous-turn';
import type { Place } from '../diff-reply';
import { Writer } from '../writer';
import type { GuidedStep } from './step';

export const editStep: GuidedStep = async ({ kind }, { turn, model, files, briefing, carriedOut }) => {
    const excerpts = await briefing.excerpts(kind === 'bug' ? 'bug' : 'edit');
    const written = passagesWritten(carriedOut);
    const background = [briefing.background, ...written.map(({ path, text }) => `Already done in ${path}: ${text.trim()}`)]
        .filter(Boolean)
        .join('\n');
    // A model that is wrong about "more" would otherwise redo or undo its own edit.
    const isOwnLine = ({ path, text }: Place): boolean => written.some(passage => passage.path === path && passage.text.split('\n').includes(text));
    const isBarred = carriedOut.length > 0 ? isOwnLine : undefined;
    const task = { request: turn.request.text, excerpts, background, isBarred, instructions: await briefing.instructions() };
    const rewrites = await new Writer(model, files).edit(kind === 'bug' ? 'Bug' : 'Change', task);
    return rewrites?.flatMap(({ file, replacements }) =>
        replacements.map(replacement => newCall('replace_text', { path: file.path, ...replacement }))
    );
};
