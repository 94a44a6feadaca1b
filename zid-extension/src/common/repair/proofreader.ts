import type { WrittenToken } from '../agent/chat-model';
import type { TurnModel } from '../agent/turn-model';
import type { RankedLine } from '../excerpts/rank-lines';
import { withoutFrames } from '../excerpts/stack-trace';
import { alternate, teach } from '../guide/examples';
import { literal, oneOf } from '../guide/grammar';
import type { LineEdit } from '../text/line-edit';
import { clipMiddle } from '../text/lines';
import { isPlausibleSlip, lexemesOf, MAX_DROPPED_LEXEMES } from './plausible-slips';
import { proofsOf, type Proof } from './proofs';

const MAX_REQUEST_LENGTH = 400;
/** In laptop seconds. No line is begun after that. */
const SECONDS = 12;
/** How many times likelier than the code the model must find its own version. */
const LEAST_ODDS = 15;
const LEAST_EXPECTED = 0.4;
const MAX_NEW_LENGTH = 20;
const NO_COMMENT = '([^\\n#/] | "/" [^\\n/*])';
const TINY = 1e-9;

export interface Slip extends LineEdit {
    odds: number;
}

/** A line that the model was made to write. */
interface Written {
    tokens: WrittenToken[];
    /** For each token, how likely the model found what the line has there. */
    chances: number[];
}

/**
 * Finds slips by having the model write out suspect lines under a grammar that allows only the code as it is. A slip shows where it was sure
 * of something else. Asked outright, a small model copies the slip and changes some other line.
 */
export class Proofreader {
    /** Set if the engine takes no grammar, or gives no probabilities. */
    hasFailed = false;

    constructor(private readonly model: TurnModel, private readonly request: string) { }

    /** As they are found, so that the caller can stop early. */
    async *slipsIn(suspects: readonly RankedLine[]): AsyncGenerator<Slip> {
        const end = this.model.laptopSeconds + SECONDS;
        for (const proof of proofsOf(suspects)) {
            const rest = proof.text.slice(proof.given.length);
            const written = this.model.laptopSeconds < end ? await this.write(proof, proof.given, literal(rest)) : undefined;
            if (!written) {
                return;
            }
            for (const index of written.tokens.keys()) {
                const slip = this.model.laptopSeconds < end ? await this.slipAt(proof, written, index) : undefined;
                yield* slip ? [slip] : [];
            }
        }
    }

    /** Lets the model write a few signs of its own where it was surprised, and then the rest of the line, which must suit them. */
    private async slipAt(proof: Proof, { tokens, chances }: Written, index: number): Promise<Slip | undefined> {
        const [expected] = tokens[index].likeliest;
        const surprise = (expected?.probability ?? 0) / chances[index];
        const start = (proof.given + textOf(tokens.slice(0, index))).trimEnd();
        const rest = proof.text.slice(start.length);
        const mayBeSlip = isPlausibleSlip(proof, start + (expected?.text ?? ''), false);
        if (surprise < LEAST_ODDS || expected.probability < LEAST_EXPECTED || !proof.text.startsWith(start) || !mayBeSlip) {
            return undefined;
        }
        const endings = [...lexemesOf(rest).keys(), Infinity].slice(0, MAX_DROPPED_LEXEMES + 1).map(count => lexemesOf(rest).slice(count).join(''));
        const other = await this.write(proof, start, `${NO_COMMENT}{0,${MAX_NEW_LENGTH}} ${oneOf(endings)}`);
        const text = start + textOf(other?.tokens ?? []).trimEnd();
        const odds = other ? Math.min(surprise, product(other.chances) / product(chances.slice(index))) : 0;
        return odds >= LEAST_ODDS && isPlausibleSlip(proof, text, true)
            ? { path: proof.file.path, startLine: proof.line + 1, removed: [proof.text + proof.tail], added: [text + proof.tail], odds }
            : undefined;
    }

    private async write({ file, above }: Proof, start: string, rule: string): Promise<Written | undefined> {
        const report = `Bug: ${clipMiddle(withoutFrames(this.request), MAX_REQUEST_LENGTH)}\nShow ${file.path} with the bug fixed.`;
        const { stop, tokens } = await this.model.ask({
            purpose: 'proofread', temperature: 0, probabilities: true, maxTokens: 80, grammar: `root ::= ${rule} "\\n"`,
            messages: [...teach('You write correct code.', []), ...alternate([report, ['```', ...above, start].join('\n')])]
        });
        this.hasFailed = !tokens || stop.reason === 'error';
        const own = tokens?.slice(0, tokens.findIndex(({ text }) => text.includes('\n')) + 1);
        return own && { tokens: own, chances: own.map((_, index) => chanceOf(own.slice(index))) };
    }
}

/** Every token counts that spells the same signs: how the line is cut up and spaced is no surprise. */
function chanceOf(tokens: WrittenToken[]): number {
    const bare = (text: string): string => text.replace(/[ \t;]/g, '').replace(/\n\s*/, '\n').replaceAll('"', '\'');
    const rest = bare(textOf(tokens));
    const fitting = tokens[0].likeliest.filter(({ text }) => rest.startsWith(bare(text)) && (bare(text) !== '' || text === tokens[0].text));
    return Math.max(TINY, tokens[0].probability, fitting.reduce((sum, { probability }) => sum + probability, 0));
}

function textOf(tokens: WrittenToken[]): string {
    return tokens.map(({ text }) => text).join('');
}

function product(numbers: number[]): number {
    return numbers.reduce((result, number) => result * number, 1);
}
