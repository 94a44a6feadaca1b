import { newCall } from '../../agent/text-calls';
import { passagesWritten } from '../../agent/previous-turn';
import { Writer } from '../writer';
import type { GuidedStep } from './step';

export const editStep: GuidedStep = async ({ kind }, { turn, model, files, briefing, carriedOut }) => {
    const excerpts = await briefing.excerpts(kind === 'bug' ? 'bug' : 'edit');
    const written = passagesWritten(carriedOut);
    const background = [briefing.background, ...written.map(({ path, text }) => `Already done in ${path}: ${text.trim()}`)].filter(Boolean).join('\n');
    // A model that is wrong about "more" would otherwise redo or undo its own edit.
    const isOwnLine = (path: string, line: number): boolean => excerpts.some(excerpt => {
        const text = excerpt.path === path && excerpt.text.split('\n')[line - excerpt.startLine];
        return written.some(passage => passage.path === path && passage.text.split('\n').includes(text as string));
    });
    const task = { request: turn.request.text, excerpts, background, instructions: await briefing.instructions() };
    const rewrites = await new Writer(model, files).edit(kind === 'bug' ? 'Bug' : 'Change', task, isOwnLine);
    return rewrites?.flatMap(({ file, replacements }) => replacements.map(replacement => newCall('replace_text', { path: file.path, ...replacement })));
};
