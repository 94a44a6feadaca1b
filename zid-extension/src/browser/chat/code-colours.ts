import type { IState, ITokenizationSupport } from '@theia/monaco-editor-core/esm/vs/editor/common/languages';

const MAX_LINE_LENGTH = 1000;
/** After this long, Theia's tokenizer silently leaves the rest of a line in one colour. */
const TOKENIZER_LIMIT_MS = 500;
const ATTEMPTS = 4;

export interface ColouredLine {
    text: string;
    /** `style` is Monaco's token metadata. Empty for a line that stays plain. */
    spans: { text: string; style: number }[];
    endState: IState;
}

/**
 * Monaco's own `colorize` starts over at each call and turns spaces into no-break spaces, which spoils copied code.
 * This keeps the lines of `earlier` up to the first that differs.
 */
export function colourLines(code: string, tokenizer: ITokenizationSupport, earlier: readonly ColouredLine[]): ColouredLine[] {
    const lines: ColouredLine[] = [];
    let unchanged = true;
    for (const [index, text] of code.split('\n').entries()) {
        unchanged &&= earlier[index]?.text === text;
        lines.push(unchanged ? earlier[index] : colourLine(text, tokenizer, lines.at(-1)?.endState ?? tokenizer.getInitialState()));
    }
    return lines;
}

function colourLine(text: string, tokenizer: ITokenizationSupport, state: IState, attempt: number = 1): ColouredLine {
    const started = Date.now();
    const result = text.length > MAX_LINE_LENGTH ? undefined : tokenizer.tokenizeEncoded(text, true, state.clone());
    // A grammar compiles its patterns on first use, which can take that long while the model has the processor.
    if (Date.now() - started >= TOKENIZER_LIMIT_MS && attempt < ATTEMPTS) {
        return colourLine(text, tokenizer, state, attempt + 1);
    }
    if (!result?.tokens.length) {
        return { text, spans: [], endState: state };
    }
    const { tokens, endState } = result;
    const spans = [];
    // Each token is two numbers: its start and its style.
    for (let index = 0; index < tokens.length; index += 2) {
        spans.push({ text: text.slice(tokens[index], tokens[index + 2]), style: tokens[index + 1] });
    }
    return { text, spans, endState };
}
