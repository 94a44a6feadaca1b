/** A question for a key, or an order to mark text. A model would answer the first from memory, not from the user's keymap. */
export function asksForEditorAction(request: string): boolean {
    const isAboutKey = /shortcut|hotkey|key ?binding|key combo|kürzel|welcher? taste|skrót/i.test(request);
    const isAboutCode = /\b(where|defined?|handler|function|add|implement|wo|gdzie)\b/i.test(request);
    return asksToMark(request) || (isAboutKey && request.includes('?') && !isAboutCode);
}

export function asksToMark(request: string): boolean {
    return /^\W*(highlight|markiere|podświetl) .*(file|editor|here|datei|pliku)\W*$/i.test(request);
}

/** In a request to the editor that asks which key does something: that something. */
export function subjectOfKeyQuestion(request: string): string | undefined {
    const key = '(?:keyboard )?(?:shortcut|hotkey|key(?: ?binding| combo\\w*)?|\\p{L}*kürzel|taste(?:nkombination)?|skrót\\p{L}*|klawisz\\p{L}*)';
    const opening = 'wh|is there|mit welch|welch|gibt es|jak|któr';
    const question = new RegExp(`^(?:${opening})[\\p{L}' ]{0,16}? ${key} (?:(?:for|to|zum|für|do) )?(.+)\\?$`, 'iu');
    return question.exec(request.trim())?.[1];
}
