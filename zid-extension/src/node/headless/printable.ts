/** What a terminal obeys rather than shows: control characters, and the marks that reorder a line. */
const OBEYED = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text that cannot steer a terminal. It works by the character, so a stream may be cut anywhere. */
export function printable(text: string): string {
    return spelledOut(text.replaceAll('\r', ''));
}

/** Like `printable`, but hides nothing: for what the user is asked to approve. The notation is JSON's, so JSON stays the same value. */
export function spelledOut(text: string): string {
    return text.replace(OBEYED, character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
