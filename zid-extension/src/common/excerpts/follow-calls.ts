import type { Definition } from '../agent/project-files';
import type { LineSelection } from './line-selection';
import type { RankedLine } from './rank-lines';
import { linesOf, type SourceFile } from './source-file';
import { identifiersIn } from './terms';

/** The share of a unit's score that passes to the definition that it uses; less, if it uses several. */
const INHERITED = 0.8;
/** The best unit scores 1. */
const MIN_SCORE = 0.35;
const WHOLE_UNIT = 1300;
const MARGIN = 6;
const MAX_UNITS = 6;
/** A name that is defined in more places than this says nothing about which one is meant. */
const MAX_NAMESAKES = 2;

/** A function or a top-level value. */
interface Unit {
    file: SourceFile;
    definition?: Definition;
    code: number[];
    /** The line that fits the request best. */
    focus: number;
    own: number;
    inherited: number;
}

/**
 * Chooses lines for a bug. The request describes a symptom, and the cause often lies in what that code uses,
 * so whole functions are shown, and each makes the definitions that it uses more likely.
 */
export function followCalls(lines: LineSelection, ranked: readonly RankedLine[], pool: SourceFile[]): void {
    const units = unitsOf(ranked, pool);
    const top = [...units].reduce((best, unit) => Math.max(best, unit.own), 1);
    // Squared, since common words give nearly every function some score.
    const scoreOf = (unit: Unit): number => Math.min(1, (unit.own / top) ** 2 + unit.inherited);
    const passOn = (file: SourceFile, shown: number[], score: number): void => {
        const used = unitsUsed(units, file, shown);
        used.forEach(unit => unit.inherited = Math.max(unit.inherited, score * INHERITED / Math.sqrt(used.length)));
    };
    lines.files.forEach(file => passOn(file, lines.linesIn(file), 1));
    for (let count = 0; count < MAX_UNITS && units.size > 0; count++) {
        const unit = [...units].reduce((best, other) => scoreOf(other) > scoreOf(best) ? other : best);
        if (scoreOf(unit) < MIN_SCORE) {
            return;
        }
        units.delete(unit);
        const near = unit.code.filter((line, index) => index === 0 || Math.abs(line - unit.focus) <= MARGIN);
        passOn(unit.file, [unit.code, near].find(choice => lines.add(unit.file, choice, WHOLE_UNIT)) ?? [], scoreOf(unit));
    }
}

function unitsUsed(units: Set<Unit>, file: SourceFile, shown: number[]): Unit[] {
    return [...new Set(shown.flatMap(line => identifiersIn(file.lines[line])))].flatMap(name => {
        const namesakes = [...units].filter(unit => unit.definition?.name === name);
        const local = namesakes.filter(unit => unit.file === file);
        const meant = local.length > 0 ? local : namesakes;
        return meant.length > MAX_NAMESAKES ? [] : meant;
    });
}

function unitsOf(ranked: readonly RankedLine[], pool: SourceFile[]): Set<Unit> {
    const units = new Map<Definition | RankedLine, Unit>();
    const unitOf = (file: SourceFile, range: number[], definition?: Definition): Unit => {
        const code = range.filter(line => line >= 0 && line < file.lines.length && !file.isComment(line));
        return { file, definition, code, focus: code[0], own: 0, inherited: 0 };
    };
    for (const file of pool) {
        file.definitions
            .filter(({ kind, startLine }) => kind !== 'class' && !file.isTest(startLine) && !/\brequire\(/.test(file.lines[startLine - 1]))
            .forEach(definition => units.set(definition, unitOf(file, linesOf(definition), definition)));
    }
    for (const hit of ranked.filter(({ file, line }) => !file.isProse && !file.isTest(line))) {
        const { file, line, score } = hit;
        const known = [file.definedAt(line), file.enclosing(line)].flatMap(definition => definition && units.get(definition) || [])[0];
        if (!known && !file.isComment(line)) {
            units.set(hit, unitOf(file, linesOf({ startLine: line - 1, endLine: line + 3 })));
        }
        const unit = known ?? units.get(hit);
        if (unit && score > unit.own) {
            Object.assign(unit, { own: score, focus: line });
        }
    }
    return new Set(units.values());
}
