import { nls } from '@theia/core/lib/common/nls';
import type { ToolCall } from '../../agent/chat-model';
import type { Excerpt } from '../../agent/events';
import { passagesWritten } from '../../agent/previous-turn';
import { newCall } from '../../agent/text-calls';
import { speaksOfLines } from '../../excerpts/choose-lines';
import { termsOf } from '../../excerpts/terms';
import { misspellingsIn } from '../../repair/misspellings';
import { inlineCode } from '../../text/markdown';
import type { Place } from '../diff-reply';
import { focusOn } from '../focus';
import { findGuardPlace } from '../guard';
import { isAlreadySo } from '../short-answer';
import {
    asksForNewFunction,
    asksForTheSame,
    asksOnlyToAdd,
    asksOnlyToRemove,
    asksToSetValue,
    givesNumber,
    isConditional,
    leansOnUnsaid
} from '../wording/edits';
import { isTooLarge, Writer, type FileRewrite } from '../writer';
import type { Finding, GuidedStep, StepContext } from './step';

export const editStep: GuidedStep = async ({ kind }, context) => {
    const { turn: { request: { selection } }, model, files, briefing, carriedOut, part } = context;
    const request = part.text;
    const isBug = kind === 'bug';
    if (leansOnUnsaid(request) && !briefing.earlier) {
        return saying(nls.localize('zid/agent/unsaid', 'I know only this chat and the project. What exactly should it be?'));
    }
    const found = await briefing.find(isBug ? 'bug' : 'edit', part);
    const { likely } = found;
    const meant = asksForTheSame(request) ? `${briefing.earlier ?? ''} ${request}` : request;
    const aim = isBug ? 'code' : asksToSetValue(meant) ? 'value' : 'anything';
    const { excerpts, isBarred } = focusOn(selection || speaksOfLines(request) ? [] : likely, found.excerpts, aim, meant);
    if (isTooLarge({ request, excerpts })) {
        return undefined;
    }
    const absent = absentName(request, found.excerpts);
    if (absent || excerpts.length === 0) {
        return absent ? saying(nls.localize('zid/agent/absent', 'I could not find {0}, so there is nothing to remove.', inlineCode(absent))) : [];
    }
    if (likely.length > 0 && isConditional(request) && await isAlreadySo(model, excerpts, request)) {
        return saying(
            nls.localize('zid/agent/alreadySo', 'It looks as if that is already so ({0}).', `${likely[0].file.path}:${likely[0].line + 1}`)
        );
    }
    const written = passagesWritten(carriedOut).filter(passage => excerpts.some(({ path }) => path === passage.path));
    // A model that is wrong about "more" would otherwise redo or undo its own edit.
    const isOwnLine = ({ path, text }: Place): boolean => written.some(passage => passage.path === path && passage.text.split('\n').includes(text));
    const misspelt = isBug ? await misspellingsIn(files, excerpts) : [];
    const isOff = (place: Place): boolean => misspelt.length > 0 ? !misspelt.some(({ name }) => place.text.includes(name)) : isBarred(place);
    const background = [
        briefing.background,
        ...written.map(({ path, text }) => `Already done in ${path}: ${text.trim()}`),
        ...misspelt.map(({ note }) => note)
    ].filter(Boolean).join('\n');
    const task = {
        request, excerpts, background,
        setsValue: aim === 'value',
        instructions: await briefing.instructions(),
        selected: excerpts.find(({ path, endLine }) => path === selection?.path && endLine >= selection.startLine)?.text,
        isBarred: (place: Place) => isOwnLine(place) || (isOff(place) && !asksOnlyToAdd(request))
    };
    const writer = new Writer(model, files);
    const isAddition = written.length === 0 && asksForNewFunction(request);
    const guardPlace = !isAddition && written.length === 0 && !task.selected && findGuardPlace(request, likely);
    const rewrites =
        (guardPlace && (await writer.guard(guardPlace, task))) ||
        (await (isAddition ? writer.add(task) : writer.edit(isBug ? 'Bug' : 'Change', task)));
    if (!rewrites || fitsNamesakes(rewrites, found.excerpts, context)) {
        return undefined;
    }
    const guessed = isBug || givesNumber(request) || /\d/.test(background) ? undefined : onlyRenumbered(rewrites);
    return guessed
        ? saying(nls.localize('zid/agent/whichValue', 'Which value should it be? It is now {0}.', inlineCode(guessed)))
        : replacementCalls(rewrites);
};

export function replacementCalls(rewrites: FileRewrite[]): ToolCall[] {
    return rewrites.flatMap(({ file: { path }, replacements }) => replacements.map(edit => newCall('replace_text', { path, ...edit })));
}

function saying(text: string): Finding {
    return { outcome: 'answered', text, calls: [] };
}

/** The old text, if an edit changes nothing but numbers. Unless the user gave one, the model has made it up. */
function onlyRenumbered(rewrites: FileRewrite[]): string | undefined {
    const all = rewrites.flatMap(({ replacements }) => replacements);
    return all.every(({ old, new: now }) => old.replace(/\d+/g, '0') === now.replace(/\d+/g, '0')) ? all[0]?.old.trim() : undefined;
}

/** A bare name may stand for several files. If the edit fits another of them too, which one it lands in is chance. */
function fitsNamesakes(rewrites: FileRewrite[], excerpts: Excerpt[], { part }: StepContext): boolean {
    return rewrites.some(({ file, replacements }) => {
        const others = part.named.flatMap(({ paths }) => paths.includes(file.path) ? paths : [])
            .filter(path => !rewrites.some(rewrite => rewrite.file.path === path));
        return replacements.every(({ old }) => excerpts.some(({ path, text }) => others.includes(path) && text.includes(old)));
    });
}

/** What is to be removed, as the request spells it, if it is not there. Under a grammar, the model would remove something else. */
function absentName(request: string, excerpts: Excerpt[]): string | undefined {
    const names = asksOnlyToRemove(request) ? termsOf(request).filter(term => term.kind === 'name').map(({ text }) => text) : [];
    const isThere = (name: string): boolean => excerpts.some(({ path, text }) => `${path}\n${text}`.toLowerCase().includes(name));
    const start = request.toLowerCase().indexOf(names[0]);
    return names.length > 0 && !names.some(isThere) ? request.slice(start, start + names[0].length) : undefined;
}
