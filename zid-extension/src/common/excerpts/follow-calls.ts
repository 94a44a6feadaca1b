import type { Definition } from '../agent/project-files';
import type { LineSelection } from './line-selection';
import type { RankedLine } from './rank-lines';
import { linesOf, type SourceFile } from './source-file';
import { identifiersIn } from './terms';

/** The share of a unit's score that passes to each definition that it uses. */
const INHERITED = 0.55;
/** A unit must score this share of the best one. */
const SHARE = 0.3;
const WHOLE_UNIT = 1300;
const MARGIN = 6;
const MAX_UNITS = 10;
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
    const scoreOf = (unit: Unit): number => (unit.own + unit.inherited) / (1 + Math.min(WHOLE_UNIT, lines.costOf(unit.file, unit.code)) / (2 * WHOLE_UNIT));
    const passOn = (file: SourceFile, shown: number[], score: number): void => {
        for (const name of new Set(shown.flatMap(line => identifiersIn(file.lines[line])))) {
            const namesakes = [...units].filter(unit => unit.definition?.name === name);
            const local = namesakes.filter(unit => unit.file === file);
            const meant = local.length > 0 ? local : namesakes;
            meant.slice(0, meant.length > MAX_NAMESAKES ? 0 : undefined).forEach(unit => unit.inherited = Math.max(unit.inherited, score * INHERITED));
        }
    };
    const top = Math.max(1, ...[...units].map(unit => unit.own));
    lines.files.forEach(file => passOn(file, lines.linesIn(file), top));
    for (let count = 0; count < MAX_UNITS && units.size > 0; count++) {
        const unit = [...units].map(each => ({ each, score: scoreOf(each) })).reduce((best, other) => other.score > best.score ? other : best).each;
        const score = Math.min(top, unit.own + unit.inherited);
        if (score < top * SHARE) {
            return;
        }
        units.delete(unit);
        const near = unit.code.filter((line, index) => index === 0 || Math.abs(line - unit.focus) <= MARGIN);
        const shown = [unit.code, near].find(choice => lines.add(unit.file, choice, WHOLE_UNIT));
        passOn(unit.file, shown ?? [], score);
    }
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
