/** The innermost message: network errors wrap the useful one in "fetch failed". */
export function rootCause(error: unknown): string {
    if (!(error instanceof Error)) {
        return String(error);
    }
    const inner: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
    return inner ? rootCause(inner) : error.message;
}
