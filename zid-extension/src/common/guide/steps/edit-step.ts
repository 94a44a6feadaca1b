import { nls } from '@theia/core/lib/common/nls';
import type { ToolCall } from '../../agent/chat-model';
import type { Excerpt } from '../../agent/events';
import { passagesWritten } from '../../agent/previous-turn';
import type { TextHits } from '../../agent/project-files';
import { newCall } from '../../agent/text-calls';
import { speaksOfLines } from '../../excerpts/choose-lines';
import type { FoundExcerpts } from '../../excerpts/find-excerpts';
import { placeOf } from '../../excerpts/rank-lines';
import { identifiersIn, looksLikeCode } from '../../excerpts/terms';
import { inlineCode } from '../../text/markdown';
import type { Place } from '../diff-reply';
import { focusOn, type Aim } from '../focus';
import { findGuardPlace } from '../guard';
import { newJsonEntry } from '../json-entry';
import { removalEdits } from '../removal';
import { isAlreadySo } from '../short-answer';
import {
    asksForNewFunction, asksForTheSame, asksOnlyToAdd, asksOnlyToRemove, asksToSetValue, asksToTakeAway, givesNumber, isConditional,
    leansOnUnsaid, nameToAdd
} from '../wording/edits';
import { isTooLarge, Writer, type FileRewrite, type WritingTask } from '../writer';
import type { Finding, GuidedStep, StepContext } from './step';

export const editStep: GuidedStep = async (_, context) => {
    const { model, files, briefing, part } = context;
    const objection = await objectionTo(context);
    if (objection) {
        return saying(objection);
    }
    const [path, ...others] = part.named.flatMap(({ paths }) => paths);
    const isJson = path?.endsWith('.json') && others.length === 0 && !asksToTakeAway(part.text);
    const file = isJson ? await files.read(path) : undefined;
    const entered = file && !file.secret && await new Writer(model, files).rewrite(newJsonEntry(part.text, file));
    if (entered) {
        return replacementCalls(entered);
    }
    const found = await briefing.find('edit', part);
    const task = await taskFor(found, asksToSetValue(meantBy(context)) ? 'value' : 'anything', context);
    if (task.excerpts.length === 0 || isTooLarge(task)) {
        return task.excerpts.length === 0 ? [] : undefined;
    }
    const [likeliest] = found.likely;
    if (likeliest && isConditional(part.text) && await isAlreadySo(model, task.excerpts, part.text)) {
        return saying(nls.localize('zid/agent/alreadySo', 'It looks as if that is already so ({0}).', placeOf(likeliest)));
    }
    const rewrites = await write(new Writer(model, files), task, found, context);
    if (!rewrites || fitsNamesakes(rewrites, found.excerpts, context)) {
        return undefined;
    }
    const guessed = givesNumber(part.text) || /\d/.test(task.background ?? '') ? undefined : onlyRenumbered(rewrites);
    return guessed
        ? saying(nls.localize('zid/agent/whichValue', 'Which value should it be? It is now {0}.', inlineCode(guessed)))
        : replacementCalls(rewrites);
};

/** Why the request cannot be carried out as it stands. Under a grammar, the model would change something all the same. */
async function objectionTo({ files, briefing, part: { text, named } }: StepContext): Promise<string | undefined> {
    if (leansOnUnsaid(text) && !briefing.earlier) {
        return nls.localize('zid/agent/unsaid', 'I know only this chat and the project. What exactly should it be?');
    }
    const words = named.reduce((rest, { mention }) => rest.replaceAll(mention, ' '), text);
    const names = asksOnlyToRemove(text) ? identifiersIn(words).filter(looksLikeCode) : [];
    const places = named.length > 0 ? named.flatMap(({ paths }) => paths) : [undefined];
    const search = (under?: string): Promise<TextHits> => files.findText({ texts: names, under, ignoreCase: true, limit: 1 });
    const isAbsent = names.length > 0 && (await Promise.all(places.map(search))).every(({ hits, partial }) => hits.length === 0 && !partial);
    return isAbsent ? nls.localize('zid/agent/absent', 'I could not find {0}, so there is nothing to remove.', inlineCode(names[0])) : undefined;
}

function meantBy({ briefing, part: { text } }: StepContext): string {
    return asksForTheSame(text) ? `${briefing.earlier ?? ''} ${text}` : text;
}

export async function taskFor(found: FoundExcerpts, aim: Aim, context: StepContext): Promise<WritingTask> {
    const { turn: { request: { selection } }, briefing, carriedOut, part: { text: request } } = context;
    const { excerpts, isBarred } = focusOn(selection || speaksOfLines(request) ? [] : found.likely, found.excerpts, aim, meantBy(context));
    const written = passagesWritten(carriedOut).filter(passage => excerpts.some(({ path }) => path === passage.path));
    // A model that is wrong about "more" would otherwise redo or undo its own edit.
    const isOwnLine = ({ path, text }: Place): boolean => written.some(passage => passage.path === path && passage.text.split('\n').includes(text));
    const isAnywhere = asksOnlyToAdd(request);
    const done = written.map(({ path, text }) => `Already done in ${path}: ${text.trim()}`);
    return {
        request, excerpts,
        background: [briefing.background, ...done].filter(Boolean).join('\n'),
        setsValue: aim === 'value',
        instructions: await briefing.instructions(),
        selected: excerpts.find(({ path, endLine }) => path === selection?.path && endLine >= selection.startLine)?.text,
        isBarred: place => isOwnLine(place) || (!isAnywhere && isBarred(place))
    };
}

async function write(writer: Writer, task: WritingTask, { likely }: FoundExcerpts, { carriedOut }: StepContext): Promise<FileRewrite[] | undefined> {
    const isFirst = passagesWritten(carriedOut).length === 0;
    if (isFirst && asksForNewFunction(task.request)) {
        return writer.add(task);
    }
    const name = isFirst ? nameToAdd(task.request) : undefined;
    const isNew = name !== undefined && !likely.some(({ file }) => file.lines.some(line => identifiersIn(line).includes(name)));
    const whole = isNew ? await writer.add(task) : await writer.rewrite(removalEdits(task.request, likely));
    if (whole) {
        return whole;
    }
    const guardPlace = isFirst && !task.selected && findGuardPlace(task.request, likely);
    return guardPlace && await writer.guard(guardPlace, task) || writer.edit('Change', task);
}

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
