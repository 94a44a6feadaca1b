import { passagesWritten } from '../../agent/previous-turn';
import { newCall } from '../../agent/text-calls';
import { termsOf } from '../../excerpts/terms';
import type { Place } from '../diff-reply';
import { asksOnlyToRemove } from '../wording';
import { Writer } from '../writer';
import type { GuidedStep } from './step';

export const editStep: GuidedStep = async ({ kind }, { turn, model, files, briefing, carriedOut }) => {
    const { text: request, selection } = turn.request;
    const excerpts = await briefing.excerpts(kind === 'bug' ? 'bug' : 'edit');
    // Under a grammar the model would remove something else in place of what is not there.
    const wanted = asksOnlyToRemove(request) ? termsOf(request).filter(term => term.kind === 'name') : [];
    if (wanted.length > 0 && !wanted.some(name => excerpts.some(({ text }) => text.toLowerCase().includes(name.text)))) {
        return [];
    }
    const written = passagesWritten(carriedOut);
    // A model that is wrong about "more" would otherwise redo or undo its own edit.
    const isOwnLine = ({ path, text }: Place): boolean => written.some(passage => passage.path === path && passage.text.split('\n').includes(text));
    const done = written.map(({ path, text }) => `Already done in ${path}: ${text.trim()}`);
    const rewrites = await new Writer(model, files).edit(kind === 'bug' ? 'Bug' : 'Change', {
        request, excerpts,
        instructions: await briefing.instructions(),
        background: [briefing.background, ...done].filter(Boolean).join('\n'),
        selected: excerpts.find(({ path, endLine }) => path === selection?.path && endLine >= selection.startLine)?.text,
        isBarred: carriedOut.length > 0 ? isOwnLine : undefined
    });
    return rewrites?.flatMap(({ file: { path }, replacements }) => replacements.map(edit => newCall('replace_text', { path, ...edit })));
};
