import type { RequestPart } from '../../agent/briefing';
import type { Excerpt } from '../../agent/events';
import { passagesWritten } from '../../agent/previous-turn';
import { newCall } from '../../agent/text-calls';
import { termsOf } from '../../excerpts/terms';
import type { Place } from '../diff-reply';
import { asksForNewFunction, asksOnlyToRemove, clauseAbout } from '../wording';
import { isTooLarge, Writer, type FileRewrite } from '../writer';
import type { GuidedStep, StepContext } from './step';

export const editStep: GuidedStep = async ({ kind }, context) => {
    const { turn: { request: { selection, text: whole } }, model, files, briefing, carriedOut } = context;
    const part = kind === 'bug' ? undefined : await nextPart(context);
    const request = part?.text ?? whole;
    const excerpts = await briefing.excerpts(kind === 'bug' ? 'bug' : 'edit', part);
    if (isTooLarge({ request, excerpts })) {
        return undefined;
    }
    if (excerpts.length === 0 || isAboutAbsentName(request, excerpts)) {
        return [];
    }
    const written = passagesWritten(carriedOut).filter(passage => excerpts.some(({ path }) => path === passage.path));
    // A model that is wrong about "more" would otherwise redo or undo its own edit.
    const isOwnLine = ({ path, text }: Place): boolean => written.some(passage => passage.path === path && passage.text.split('\n').includes(text));
    const task = {
        request, excerpts,
        instructions: await briefing.instructions(),
        background: [briefing.background, ...written.map(({ path, text }) => `Already done in ${path}: ${text.trim()}`)].filter(Boolean).join('\n'),
        selected: excerpts.find(({ path, endLine }) => path === selection?.path && endLine >= selection.startLine)?.text,
        isBarred: written.length > 0 ? isOwnLine : undefined
    };
    const writer = new Writer(model, files);
    const isAddition = written.length === 0 && asksForNewFunction(request);
    const rewrites = await (isAddition ? writer.add(task) : writer.edit(kind === 'bug' ? 'Bug' : 'Change', task));
    if (rewrites && await fitsNamesakes(rewrites, excerpts, context)) {
        return undefined;
    }
    return rewrites?.flatMap(({ file: { path }, replacements }) => replacements.map(edit => newCall('replace_text', { path, ...edit })));
};

/** A bare name may stand for several files. If the edit fits another of them too, which one it lands in is chance. */
async function fitsNamesakes(rewrites: FileRewrite[], excerpts: Excerpt[], { briefing }: StepContext): Promise<boolean> {
    const named = await briefing.namedFiles();
    return rewrites.some(({ file, replacements }) => {
        const others = named.flatMap(({ paths }) => paths.includes(file.path) ? paths : [])
            .filter(path => !rewrites.some(rewrite => rewrite.file.path === path));
        return replacements.every(({ old }) => excerpts.some(({ path, text }) => others.includes(path) && text.includes(old)));
    });
}

/** With a clause for each of several files, the model gets one at a time, or it would mix them up. */
async function nextPart({ turn, briefing, carriedOut }: StepContext): Promise<RequestPart | undefined> {
    const named = await briefing.namedFiles();
    const touched = carriedOut.flatMap(call => Object.values(JSON.parse(call.arguments)));
    const next = named.find(({ paths }) => !paths.some(path => touched.includes(path)));
    const text = next && clauseAbout(turn.request.text, next.mention, named.map(({ mention }) => mention));
    return text ? { text, named: [next] } : undefined;
}

/** Under a grammar, the model would remove something else in place of what is not there. */
function isAboutAbsentName(request: string, excerpts: Excerpt[]): boolean {
    const names = asksOnlyToRemove(request) ? termsOf(request).filter(term => term.kind === 'name') : [];
    return names.length > 0 && !names.some(name => excerpts.some(({ text }) => text.toLowerCase().includes(name.text)));
}
