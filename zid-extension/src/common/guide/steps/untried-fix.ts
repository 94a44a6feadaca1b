import { nls } from '@theia/core/lib/common/nls';
import type { ProjectFiles } from '../../agent/project-files';
import { isOwnCode } from '../../excerpts/candidate-files';
import { speaksOfLines } from '../../excerpts/choose-lines';
import { placeOf, type RankedLine } from '../../excerpts/rank-lines';
import { misspellingsIn } from '../../repair/misspellings';
import { Proofreader, type Slip } from '../../repair/proofreader';
import { syntaxSlipIn } from '../../repair/syntax-slips';
import type { Place } from '../diff-reply';
import { findGuardPlace } from '../guard';
import { replacementCalls, toRewrites, type FileRewrite } from '../rewrites';
import { Writer } from '../writer';
import { isTooLarge } from '../writing-task';
import { taskFor } from './edit-step';
import type { GuidedStep } from './step';

/** At the higher odds the search ends. Below the lower, too many right lines look wrong. */
const ODDS = { clear: 300, enough: 80 };
/** If less of the chance lies in one function, the model's own fix is mostly in the wrong place. */
const LOCATED = 0.7;
const MAX_PLACES = 3;

/** For a bug with no example to run. Where nothing points at a cause, it changes nothing and says so. */
export const untriedFix: GuidedStep = async (_, context) => {
    const { model, files, briefing, part: { text: request }, turn } = context;
    const found = await briefing.find('bug', context.part);
    const plain = await taskFor(found, 'code', context);
    if (plain.excerpts.length === 0 || isTooLarge(plain)) {
        return plain.excerpts.length === 0 ? [] : undefined;
    }
    const writer = new Writer(model, files);
    const slip = await syntaxSlipIn(files, plain.excerpts[plain.excerpts.length - 1].path);
    const mended = slip && await toRewrites(files, [slip]);
    if (mended) {
        return replacementCalls(mended);
    }
    const misspelt = await misspellingsIn(files, plain.excerpts);
    const task = misspelt.length === 0 ? plain : {
        ...plain,
        background: [plain.background, ...misspelt.map(({ note }) => note)].filter(Boolean).join('\n'),
        isBarred: ({ text }: Place) => !misspelt.some(({ name }) => text.includes(name))
    };
    const reader = new Proofreader(model, request);
    const isPointedAt = misspelt.length > 0 || turn.request.selection !== undefined || speaksOfLines(request);
    const guardPlace = !task.selected && findGuardPlace(request, found.likely);
    const guard = guardPlace && await writer.guard(guardPlace, task) || [];
    const fix = guard.length > 0 ? guard : !isPointedAt && await likeliestSlip(reader, found.ranked, files);
    const functions = byFunction(found.ranked);
    if (fix || isPointedAt || reader.hasFailed || functions.length === 0 || functions[0].chance >= LOCATED) {
        const rewrites = fix || await writer.edit('Bug', task);
        return rewrites && replacementCalls(rewrites);
    }
    const text = nls.localize(
        'zid/agent/noCause', 'I could not find the cause. The likeliest places are {0}. Name the function, or give a call and what it should give.',
        functions.slice(0, MAX_PLACES).map(placeOf).join(', ')
    );
    return { outcome: 'gave-up', calls: [], text };
};

async function likeliestSlip(reader: Proofreader, suspects: readonly RankedLine[], files: ProjectFiles): Promise<FileRewrite[] | undefined> {
    let best: Slip | undefined;
    for await (const slip of reader.slipsIn(suspects)) {
        best = slip.odds > (best?.odds ?? ODDS.enough) && await toRewrites(files, [slip]) ? slip : best;
        if (best && best.odds >= ODDS.clear) {
            break;
        }
    }
    return best && toRewrites(files, [best]);
}

/** The likeliest line of each function, with the chance of the whole function. */
function byFunction(ranked: readonly RankedLine[]): RankedLine[] {
    const units = new Map<object, RankedLine>();
    for (const one of ranked.filter(isOwnCode)) {
        const unit = one.file.unitAt(one.line) ?? one;
        const known = units.get(unit);
        units.set(unit, known ? { ...known, chance: known.chance + one.chance } : one);
    }
    return [...units.values()].sort((a, b) => b.chance - a.chance);
}
