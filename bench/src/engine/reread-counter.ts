/** Shorter runs recur by nature: a template's turn marks, an idiom of the language. */
const RUN = 16;

/** Counts the tokens that the engine reads although it has read or written the same run of tokens before, wherever that stood. */
export class RereadCounter {
    private readonly runs = new Set<string>();

    /** How many of the prompt's tokens after the first `cached` lie in a known run. */
    count(prompt: number[], cached: number): number {
        const repeated = new Set<number>();
        for (let start = cached; start + RUN <= prompt.length; start++) {
            if (this.runs.has(prompt.slice(start, start + RUN).join())) {
                Array.from({ length: RUN }, (_, offset) => repeated.add(start + offset));
            }
        }
        return repeated.size;
    }

    remember(tokens: number[]): void {
        for (let start = 0; start + RUN <= tokens.length; start++) {
            this.runs.add(tokens.slice(start, start + RUN).join());
        }
    }
}
